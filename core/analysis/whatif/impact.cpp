#include "core/analysis/whatif/impact.h"

#include "core/base/cancelled.h"
#include "core/base/phrases.h"
#include "core/engine/simulation.h"
#include "core/policy/allocate/registry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope {

Impact::Level Impact::level() const {
    if (!victims.empty()) return std::ranges::max(victims, {}, &Victim::fate).fate;
    if (strandedWaiting > 0) return Level::StrandsWaiting;
    return delayedWaiting > 0 ? Level::DelaysWaiting : Level::Harmless;
}

std::string_view levelText(Impact::Level level) {
    constexpr std::array<std::string_view, kImpactLevels> kTexts{
        "harmless now",          "delays a waiting job",  "strands a waiting job",
        "stops a job: it moves", "stops a job: it waits", "stops a job: stranded"};
    return kTexts[static_cast<int>(level)];
}

std::string impactText(const Workload& workload, const Impact& impact) {
    using enum Impact::Level;
    std::vector<std::string> sentences;
    const char* worst = impact.killsVictims ? "be killed" : "could not run again until the repair";
    for (const auto& [fate, outlook] :
         {std::pair(Stranded, worst), std::pair(Requeued, "could not be placed again now"),
          std::pair(Rewired, "could be placed again at once")}) {
        std::vector<JobId> jobs;
        for (const Impact::Victim& victim : impact.victims)
            if (victim.fate == fate) jobs.push_back(victim.job);
        if (jobs.empty()) continue;
        sentences.push_back(
            fmt::format("{} {} would stop, and {}.", jobs.size() == 1 ? "Job" : "Jobs",
                        firstFew(jobs, [&](JobId job) { return workload[job].name; }), outlook));
    }
    if (sentences.empty()) sentences.emplace_back("No job would stop.");
    if (const auto& jobs = impact.detoured; !jobs.empty())
        sentences.push_back(fmt::format(
            "The messages of {} {} would take a detour.", jobs.size() == 1 ? "job" : "jobs",
            firstFew(jobs, [&](JobId job) { return workload[job].name; })));
    if (impact.strandedWaiting > 0)
        sentences.push_back(counted(impact.strandedWaiting, "waiting job") +
                            " could not run until the repair.");
    if (impact.delayedWaiting > 0)
        sentences.push_back(counted(impact.delayedWaiting, "waiting job") + " would be held up.");
    return fmt::format("{}", fmt::join(sentences, " "));
}

ImpactGauge::ImpactGauge(SnapshotPtr snapshot)
    : m_snapshot(std::move(snapshot)),
      m_allocator(gaugeFor(m_snapshot->setup->allocator, m_snapshot->setup->allocatorContext)),
      m_working(m_snapshot->machine().allParts()) {
    const Workload& workload = m_snapshot->workload();
    for (const auto& [part, until] : m_snapshot->outages)
        m_working.remove(part);
    m_working.remove(m_snapshot->down);
    // Only whether a job fits matters here, and this says so soonest.
    if (m_allocator->anyUnitsWillDo())
        m_allocator = makeAnyUnits(m_snapshot->setup->allocatorContext);
    if (!m_allocator->fullerNeverHelps()) {
        m_state =
            std::make_shared<const Simulation>(m_snapshot->history.stateAfter(m_snapshot->step));
        m_outlook = m_state->outlookAt(m_snapshot->time);
    }
    for (const auto& [request, jobs] : m_snapshot->waitingByRequest) {
        const WaitingJob asked = firstWaiting(request);
        m_waiting.push_back(
            {asked, jobs, prospectIn(m_snapshot->available, asked), prospectIn(m_working, asked)});
    }
    if (!m_snapshot->head) return;
    PartSet available = m_snapshot->available;
    for (const RunningJob& running : m_snapshot->running) {
        available.add(running.placement->parts);
        available.remove(m_working.missing(running.placement->parts));
        m_headsEarliest = prospectIn(available, firstWaiting(workload[*m_snapshot->head].request));
        if (m_headsEarliest) break;
    }
}

WaitingJob ImpactGauge::firstWaiting(int request) const {
    if (!m_state) return {.request = request};
    return m_state->queue().lane(request).first();
}

Question ImpactGauge::probeFor(const WaitingJob& job, const PartSet& available) const {
    if (m_outlook) return m_outlook->question(job, available, Purpose::Probe);
    return {available, m_snapshot->workload().requests[job.request]};
}

std::optional<ImpactGauge::Prospect> ImpactGauge::prospectIn(const PartSet& available,
                                                             const WaitingJob& job) const {
    auto placement = m_allocator->propose(probeFor(job, available), nullptr);
    if (!placement) return std::nullopt;
    return Prospect{available, std::move(placement->parts)};
}

bool ImpactGauge::isSpoiled(const std::optional<Prospect>& prospect, const WaitingJob& job,
                            const PartList& lost) const {
    if (!prospect || !lost.intersects(prospect->witness)) return false;
    PartSet left = prospect->available;
    left.remove(lost);
    return !m_allocator->fits(probeFor(job, left));
}

std::vector<Impact::Victim> ImpactGauge::victimsOf(const PartList& lost) const {
    std::vector<Impact::Victim> victims;
    PartSet available = m_snapshot->available;
    for (const RunningJob& running : m_snapshot->running) {
        if (!lost.intersects(running.placement->parts)) continue;
        victims.push_back({running.job, Impact::Level::Rewired});
        available.add(running.placement->parts);
        available.remove(m_working.missing(running.placement->parts));
    }
    available.remove(lost);
    PartSet working = m_working;
    working.remove(lost);

    // Each goes to the head of the queue, so the last to stop is the first to be placed.
    std::ranges::reverse(victims);
    // Where one goes matters only to the next.
    if (!victims.empty() && (m_state || (victims.size() > 1 && m_allocator->readsOutlook()))) {
        placeAgainInTurn(victims, lost);
        return victims;
    }
    const Allocator& allocator = *m_allocator;
    for (Impact::Victim& victim : victims) {
        const Request& request = m_snapshot->workload().requestOf(victim.job);
        if (const auto again = allocator.propose({available, request}, nullptr)) {
            available.remove(again->parts);
        } else {
            victim.fate = allocator.fits({working, request}) ? Impact::Level::Requeued
                                                             : Impact::Level::Stranded;
        }
    }
    return victims;
}

void ImpactGauge::placeAgainInTurn(std::vector<Impact::Victim>& victims,
                                   const PartList& lost) const {
    const Simulation state = m_state ? *m_state : m_snapshot->history.stateAfter(m_snapshot->step);
    const Workload& workload = m_snapshot->workload();
    const Time now = m_snapshot->time;
    Occupancy occupancy = state.occupancy();
    Queue queue = state.queue();
    std::size_t step = m_snapshot->step + victims.size();
    for (const Impact::Victim& victim : victims) {
        const Time left = occupancy.release(*occupancy.find(victim.job)).estimatedEnd - now;
        queue.add(WaitingJob::stopped(victim.job, workload[victim.job].request, left, --step),
                  workload.requestOf(victim.job).units);
    }
    for (const PartId part : lost.ids())
        occupancy.takeDown(part);
    PartSet working = m_working;
    working.remove(lost);

    const Outlook outlook(workload, m_snapshot->setup->scheduler.name, occupancy, queue, now);
    for (Impact::Victim& victim : victims) {
        const WaitingJob job = *queue.find(victim.job, workload[victim.job].request);
        const Question question = outlook.question(job, occupancy.available(), Purpose::Start);
        if (auto again = m_allocator->propose(question, nullptr)) {
            const Time end = now + job.estimate;
            occupancy.start(
                {job.job, now, end, end, std::make_shared<Placement>(std::move(*again))});
            queue.remove(job);
        } else {
            victim.fate = m_allocator->fits(question.supposing(working)) ? Impact::Level::Requeued
                                                                         : Impact::Level::Stranded;
        }
    }
}

PartList ImpactGauge::withCutOff(PartList lost) const {
    const Machine& machine = m_snapshot->machine();
    if (lost.empty() || machine.isUnit(lost.last())) return lost;
    PartSet down = m_snapshot->down;
    down.add(lost);
    lost.add(machine.cutOffBy(down));
    return lost;
}

std::vector<JobId> ImpactGauge::jobsSendingOn(const PartList& parts) const {
    const Grid& grid = *m_snapshot->machine().grid();
    const std::vector<PartId> ids = parts.ids();
    std::vector<JobId> jobs;
    for (const auto& [job, sender] : m_snapshot->traffic->senders) {
        const auto isUsed = [&, &footprint = *sender.footprint](PartId part) {
            if (part < grid.nodeCount()) return false;
            const Hop ends = grid.endsOf(part);
            return footprint.on(grid.directed(ends.from, ends.axis, false)) > 0 ||
                   footprint.on(grid.directed(ends.from, ends.axis, true)) > 0;
        };
        if (std::ranges::any_of(ids, isUsed)) jobs.push_back(job);
    }
    return jobs;
}

Impact ImpactGauge::impactOf(const PartList& lost) const {
    Impact impact = impactOfLosing(withCutOff(lost));
    if (m_snapshot->traffic) impact.detoured = jobsSendingOn(lost);
    // A switch that is a part of its own carries the links of every job that holds any.
    const Machine& machine = m_snapshot->machine();
    if (!lost.empty() && machine.partNoun(lost.last()) == machine.switchNoun())
        for (const RunningJob& running : m_snapshot->running)
            if (running.placement->linkCount() > 0) impact.detoured.push_back(running.job);
    for (const Impact::Victim& victim : impact.victims)
        std::erase(impact.detoured, victim.job);
    return impact;
}

Impact ImpactGauge::impactOfLosing(const PartList& lost) const {
    Impact impact{.victims = victimsOf(lost),
                  .killsVictims = m_snapshot->setup->failures.onFailure == OnFailure::Kill};
    if (impact.killsVictims)
        for (Impact::Victim& victim : impact.victims)
            victim.fate = Impact::Level::Stranded;
    for (const WaitingKind& kind : m_waiting) {
        const bool hasHead =
            m_snapshot->workload()[*m_snapshot->head].request == kind.first.request;
        if (isSpoiled(kind.ever, kind.first, lost)) {
            impact.strandedWaiting += kind.jobs;
        } else if (isSpoiled(kind.now, kind.first, lost)) {
            impact.delayedWaiting += kind.jobs;
        } else if (hasHead && isSpoiled(m_headsEarliest, kind.first, lost)) {
            ++impact.delayedWaiting;
        }
    }
    return impact;
}

std::vector<Impact::Level> ImpactGauge::weakSpots(const std::stop_token& stop) const {
    const Machine& machine = m_snapshot->machine();
    if (const Grid* grid = machine.grid()) return gridWeakSpots(*grid, stop);
    std::vector<Impact::Level> levels(m_working.words().size() * 64);
    for (const PartId part : m_working.ids()) {
        throwIfStopped(stop);
        if (!machine.canFail(part)) continue;
        PartList lost;
        lost.add(part);
        levels[part] = impactOf(lost).level();
    }
    return levels;
}

} // namespace toroscope
