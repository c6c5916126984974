#include "core/engine/simulation.h"
#include "core/machine/names.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// If a user's scheduler leaves a job waiting that would fit the idle machine.
std::optional<std::string> heldBackCause(const Situation& situation, const Scheduler& scheduler,
                                         bool willWake) {
    for (const WaitingJob& job : situation.queue.inOrder()) {
        if (!situation.fits(job)) continue;
        const std::string remark = scheduler.remarkOn(job.job);
        return fmt::format("the scheduler does not start job {}, which fits the idle machine{}{}",
                           situation.workload[job.job].name,
                           willWake ? "" : ", and has not asked to be woken",
                           remark.empty() ? "" : "; it says: " + remark);
    }
    return std::nullopt;
}

} // namespace

std::optional<Step> Simulation::strike(FailureGenerator& strikes) {
    const PartId part = strikes.part();
    const Machine& machine = *m_setup->machine;
    PartList struck;
    struck.add(part);
    if (machine.isUnit(part)) struck = machine.unitsOfHost(part / machine.unitsPerHost());
    if (m_occupancy.down().containsAll(struck)) {
        strikes.advance();
        return std::nullopt;
    }
    if (auto stopped = stopNextVictim(struck)) return stopped;
    strikes.advance();
    return takeOut(struck, m_now + m_setup->failures.repairTime, StepKind::Fail);
}

// Victims stop before their parts fail, so that at no step does a running job hold a failed part.
std::optional<Step> Simulation::stopNextVictim(const PartList& failing) {
    const bool noneIsHeld =
        m_occupancy.down().containsAll(m_occupancy.available().missing(failing));
    if (noneIsHeld) return std::nullopt;
    for (const auto& [key, running] : m_occupancy.byEstimatedEnd()) {
        if (!failing.intersects(running.placement->parts)) continue;
        // A draining part still works, so it is the failure that takes it down, not the release.
        for (const PartId part : failing.ids())
            if (m_occupancy.draining().contains(part) && running.placement->parts.contains(part))
                m_occupancy.bringUp(part);
        return stop(running, std::make_shared<const PartList>(failing));
    }
    return std::nullopt;
}

std::optional<Step> Simulation::takeOut(const PartList& parts, Time until, StepKind kind) {
    const Machine& machine = *m_setup->machine;
    PartList changed;
    int lastHost = -1;
    for (const PartId part : parts.ids()) {
        // One that was draining is up again if its job has just been stopped.
        const bool fresh = !m_outages.has(part) || !(m_occupancy.down().contains(part) ||
                                                     m_occupancy.draining().contains(part));
        if (!fresh && m_outages.until().at(part) >= until) continue;
        // The units of one host are one failure.
        const int host = part / machine.unitsPerHost();
        if (fresh && kind == StepKind::Fail &&
            (!machine.isUnit(part) || std::exchange(lastHost, host) != host))
            m_tally.addPartFailure(machine.isUnit(part));
        m_outages.add(part, until);
        m_occupancy.takeDown(part);
        changed.add(part);
    }
    if (changed.empty()) return std::nullopt;
    reroute(changed);
    return Step{.kind = kind, .parts = std::make_shared<const PartList>(std::move(changed))};
}

std::optional<Step> Simulation::repair(const PartList& parts) {
    PartList repaired;
    for (const PartId part : parts.ids()) {
        if (!m_outages.has(part)) continue;
        m_outages.remove(part);
        if (!m_cutOff.contains(part)) m_occupancy.bringUp(part);
        repaired.add(part);
    }
    if (repaired.empty()) return std::nullopt;
    reroute(repaired);
    return Step{.kind = StepKind::Repair,
                .parts = std::make_shared<const PartList>(std::move(repaired))};
}

// Only for a moment when nothing runs, and no job or event is still to come.
bool Simulation::isStuckForGood() const {
    PartSet atBest = m_setup->machine->allParts();
    atBest.remove(m_outages.forGood());
    PartSet lost = m_setup->machine->noParts();
    lost.add(m_outages.forGood());
    atBest.remove(m_setup->machine->cutOffBy(lost));
    const auto neverFits = [&](const WaitingJob& job) {
        return !m_setup->allocator->fits(outlook().question(job, atBest, Purpose::Probe));
    };
    if (!m_scheduler->overtakes()) return neverFits(*m_queue.head());
    if (!m_setup->allocator->fullerNeverHelps())
        return std::ranges::all_of(m_queue.inOrder(), neverFits);
    return std::ranges::all_of(m_queue.lanes(), neverFits, &Lane::first);
}

std::string Simulation::cannotCopeCause() const {
    if (rules().program && m_occupancy.byEstimatedEnd().empty())
        if (auto cause = heldBackCause(situation(), *m_scheduler, m_wakeAt != kNever))
            return *cause;
    if (m_now >= m_patienceLimit) {
        return fmt::format("random failures stretched the run past {}, 20 times what its jobs need",
                           spanText(m_patienceLimit - m_setup->start()));
    }
    if (m_outages.forGood().empty())
        return fmt::format("the allocator does not place job {}, even on the idle machine",
                           workload()[m_queue.head()->job].name);
    return fmt::format("job {} cannot start while these are down for good: {}",
                       workload()[m_queue.head()->job].name,
                       partNames(*m_setup->machine, m_outages.forGood().ids()));
}

Summary Simulation::summaryOfStuckRun() const {
    Tally tally = m_tally;
    tally.endAtLastJob();
    std::vector<JobId> stranded;
    const auto strand = [&](JobId job, Time start) {
        stranded.push_back(job);
        tally.addStranded(workload()[job], m_lostWork.firstStart(job).value_or(start), m_now);
    };
    for (const WaitingJob& waiting : m_queue.inOrder())
        strand(waiting.job, kNever);
    for (const auto& [key, running] : m_occupancy.byEstimatedEnd())
        strand(running.job, running.start);
    Summary summary = tally.summary();
    summary.strandedJobs = std::move(stranded);
    summary.cannotCopeCause = cannotCopeCause();
    return summary;
}

} // namespace toroscope
