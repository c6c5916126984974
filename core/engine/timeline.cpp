#include "core/engine/timeline.h"

#include "core/base/cancelled.h"
#include "core/engine/logged_run.h"
#include "core/engine/run_share.h"

#include <algorithm>
#include <bit>

namespace toroscope {
namespace {

/// Past either limit, every other checkpoint goes. The queues in them are what takes memory.
constexpr std::size_t kMaxCheckpoints = 1024;
constexpr std::size_t kMaxCheckpointBytes = 96'000'000;
constexpr std::size_t kSamplesPerDoubling = 256;

/// A step on a large grid takes milliseconds, and a seek replays up to this many.
std::size_t firstCheckpointGap(const RunSetup& setup) {
    const Machine& machine = *setup.machine;
    if (setup.communication.model == CommModel::Flit) return machine.unitCount() > 256 ? 4 : 32;
    return machine.sharesLinks() && machine.unitCount() > 256 ? 32 : 256;
}

/// Copying many jobs must not take longer than the steps between two copies. A power of two, as
/// the other gaps are.
std::size_t gapWorthCopying(const Simulation& state) {
    constexpr std::size_t kRunningJobsAGap = 512;
    constexpr std::size_t kWaitingJobsAGap = 4096;
    return firstCheckpointGap(*state.setup()) *
           std::bit_ceil(1 + state.occupancy().byEstimatedEnd().size() / kRunningJobsAGap +
                         static_cast<std::size_t>(state.queue().size()) / kWaitingJobsAGap);
}

std::size_t roughBytes(const Simulation& state) {
    constexpr std::size_t kRunningJobBytes = 224;
    constexpr std::size_t kOutageBytes = 100;
    return state.outages().until().size() * kOutageBytes +
           state.queue().size() * sizeof(WaitingJob) +
           (state.traffic() ? state.traffic()->extraBytes() : 0) +
           state.occupancy().byEstimatedEnd().size() * kRunningJobBytes +
           state.occupancy().available().words().size() * 3 * sizeof(std::uint64_t);
}

/// Runs share an external allocator's answers only if they share its record.
const Program* programOf(const RunSetup& setup) {
    const auto& external = setup.allocatorContext.external;
    return external ? external->program.get() : nullptr;
}

bool sameButForEvents(const RunSetup& one, const RunSetup& other) {
    const Workload& jobs = *one.workload;
    const Workload& others = *other.workload;
    if (*one.machine != *other.machine || one.allocatorName != other.allocatorName ||
        programOf(one) != programOf(other) ||
        one.allocatorContext.workloadHasTori != other.allocatorContext.workloadHasTori ||
        one.allocatorContext.pageSize != other.allocatorContext.pageSize ||
        one.allocatorContext.pageOrder != other.allocatorContext.pageOrder ||
        one.communication != other.communication || one.scheduler.name != other.scheduler.name ||
        one.rules != other.rules || one.warmUp != other.warmUp || one.failures != other.failures ||
        one.start() != other.start() || jobs.arriving != others.arriving) {
        return false;
    }
    return std::equal(jobs.jobs.begin(), jobs.jobs.begin() + jobs.arriving, others.jobs.begin(),
                      [&](const Job& job, const Job& twin) {
                          return job == twin &&
                                 jobs.requests[job.request] == others.requests[job.request];
                      });
}

bool sameEvent(const RunSetup& one, const RunSetup& other, std::size_t index) {
    const TimedEvent& event = one.events[index];
    if (event != other.events[index]) return false;
    if (event.action != Action::SubmitJob) return true;
    return (*one.workload)[event.job] == (*other.workload)[event.job] &&
           one.workload->requestOf(event.job) == other.workload->requestOf(event.job);
}

/// When `one` first knows of a window that `other` lacks.
Time firstOwnWindow(const RunSetup& one, const RunSetup& other) {
    Time first = kNever;
    for (const TimedEvent& event : one.events) {
        if (event.action != Action::Maintenance) continue;
        const auto countIn = [&](const RunSetup& setup) {
            return std::ranges::count(
                std::ranges::equal_range(setup.events, event.at, {}, &TimedEvent::at), event);
        };
        if (countIn(one) > countIn(other)) first = std::min(first, one.knownFrom(event));
    }
    return first;
}

} // namespace

Time firstDifference(const RunSetup& one, const RunSetup& other) {
    if (!sameButForEvents(one, other)) return Time::min();
    const std::size_t common = std::min(one.events.size(), other.events.size());
    std::size_t index = 0;
    while (index < common && sameEvent(one, other, index))
        ++index;
    const auto timeIn = [=](const RunSetup& setup) {
        return index < setup.events.size() ? setup.events[index].at : kNever;
    };
    // A job added or removed moves the time at which a run with random failures gives up.
    const auto [soonerLimit, laterLimit] = std::minmax({patienceLimit(one), patienceLimit(other)});
    return std::min({timeIn(one), timeIn(other), firstOwnWindow(one, other),
                     firstOwnWindow(other, one), firstReplayDifference(one, other),
                     soonerLimit == laterLimit ? kNever : soonerLimit});
}

Timeline::Timeline(const RunSetupPtr& setup, std::int64_t failureBytes)
    : m_gauge(*setup), m_colourer(*setup->machine, setup->workload->jobs.size()),
      m_frontier(setup, FailureBudget(failureBytes)), m_cursor(m_frontier),
      m_cursorTime(m_cursor.now()), m_checkpointEvery(firstCheckpointGap(*setup)),
      m_failureBytes(failureBytes) {
    m_history.m_setup = setup;
    m_history.m_colours = m_colourer.colours();
    keepCheckpoint();
}

Timeline::Timeline(const RunSetupPtr& setup, const Timeline& other)
    : Timeline(setup, other.m_failureBytes) {
    const History& past = other.m_history;
    const Time parting = firstDifference(*setup, *past.setup());
    // Once no job is left, whether a run goes on depends on the events to come.
    for (const auto& checkpoint : std::span(past.m_checkpoints).subspan(1)) {
        if (checkpoint->now() >= parting || !checkpoint->hasJobsLeft()) break;
        if (checkpoint->status() != RunStatus::Running) break;
        if (checkpoint->occupancy().byEstimatedEnd().empty()) continue; // it may be stuck for good
        m_history.m_checkpoints.push_back(checkpoint);
    }
    const std::size_t shared = m_history.m_checkpoints.back()->stepsTaken();
    if (shared > 0) m_checkpointEvery = other.m_checkpointEvery;
    m_frontier = m_history.stateAfter(shared);
    m_history.m_steps = past.m_steps.prefix(shared);
    for (std::size_t index = 0; index < shared; ++index)
        m_colourer.follow(m_history.m_steps[index]);
    m_history.m_fragmentation = past.m_fragmentation.prefix(past.m_fragmentation.countWhile(
        [=](const FragmentationSample& sample) { return sample.moment.step < shared; }));
}

void Timeline::extend(std::size_t steps) {
    for (; steps > 0 && !m_history.complete(); --steps) {
        auto step = m_frontier.step(m_frontier.now());
        if (!step) {
            sampleFragmentation();
            step = m_frontier.step();
        }
        m_colourer.follow(*step);
        shareParts(*step);
        m_history.m_steps.append(std::move(*step));
        if (const std::size_t taken = m_frontier.stepsTaken();
            taken % m_checkpointEvery == 0 && taken % gapWorthCopying(m_frontier) == 0)
            keepCheckpoint();
    }
    if (m_history.complete() && !m_history.m_ending) {
        m_history.m_ending = m_frontier.summaryAt(m_frontier.now());
        m_history.addWaits(m_history.m_steps.size(), *m_history.m_ending);
    }
}

void Timeline::extendToEnd(const std::stop_token& stop, const ShareListener& listener) {
    const StepLog& steps = m_history.m_steps;
    RunShare done(*m_history.setup());
    for (std::size_t heard = 0; !m_history.complete();) {
        throwIfStopped(stop);
        extend(1);
        if (!listener) continue;
        while (heard < steps.size())
            done.add(steps[heard++]);
        listener(done.share());
    }
}

// A part that fails and is repaired a thousand times needs one list, and not two thousand.
void Timeline::shareParts(Step& step) {
    if (step.parts && step.parts->count() == 1)
        step.parts = m_loneParts.try_emplace(step.parts->last(), step.parts).first->second;
}

void Timeline::sampleFragmentation() {
    auto& samples = m_history.m_fragmentation;
    const std::size_t last = samples.empty() ? 0 : samples.back().moment.step;
    if (m_frontier.stepsTaken() <= last + last / kSamplesPerDoubling) return;
    samples.append({{m_frontier.stepsTaken(), m_frontier.now()},
                    m_gauge.fragmentation(m_frontier.occupancy().available())});
}

void Timeline::keepCheckpoint() {
    auto& checkpoints = m_history.m_checkpoints;
    checkpoints.push_back(std::make_shared<const Simulation>(m_frontier));
    std::size_t bytes = 0;
    for (const auto& checkpoint : checkpoints)
        bytes += roughBytes(*checkpoint);
    if (checkpoints.size() <= kMaxCheckpoints && bytes <= kMaxCheckpointBytes) return;
    m_checkpointEvery *= 2;
    std::erase_if(checkpoints, [&](const auto& checkpoint) {
        return checkpoint->stepsTaken() % m_checkpointEvery != 0;
    });
}

void Timeline::seek(Moment moment) {
    const std::size_t here = m_cursor.stepsTaken();
    if (moment.step < here || m_history.checkpointBefore(moment.step).stepsTaken() > here)
        m_cursor = m_history.stateAfter(moment.step);
    while (m_cursor.stepsTaken() < moment.step && m_cursor.step()) {
    }
    m_cursorTime = moment.time;
}

Snapshot Timeline::snapshot() const {
    const Occupancy& occupancy = m_cursor.occupancy();
    Snapshot snapshot{
        .setup = m_history.setup(), .step = m_cursor.stepsTaken(), .time = m_cursorTime};
    for (const auto& [key, job] : occupancy.byEstimatedEnd())
        snapshot.running.push_back(job);
    snapshot.available = occupancy.available();
    snapshot.down = occupancy.down();
    snapshot.outages = m_cursor.outages().until();
    snapshot.waitingJobs = m_cursor.queue().size();
    for (const Lane& lane : m_cursor.queue().lanes())
        snapshot.waitingByRequest[lane.request()] = lane.size();
    if (const auto& head = m_cursor.queue().head()) snapshot.head = head->job;
    if (auto fit = m_gauge.largestFit(occupancy.available()))
        snapshot.largestFit = std::make_shared<const Placement>(std::move(*fit));
    snapshot.fragmentation = fragmentationOf(
        snapshot.largestFit ? snapshot.largestFit->unitCount : 0, occupancy.freeUnits());
    if (snapshot.machine().sharesLinks())
        snapshot.traffic = std::make_shared<const LinkTraffic>(m_cursor.traffic()->onLinks());
    snapshot.summary = m_cursor.summaryAt(m_cursorTime);
    snapshot.history = m_history;
    return snapshot;
}

} // namespace toroscope
