#include "core/explain/breakpoints.h"

#include "core/engine/clock_text.h"
#include "core/engine/fragmentation.h"
#include "core/engine/simulation.h"
#include "core/explain/wait_sentence.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

using BreakKind = Breakpoint::Kind;

bool isHitBy(const Breakpoint& breakpoint, const Workload& workload, const Step& step) {
    if (breakpoint.kind == BreakKind::Failure) return step.kind == StepKind::Fail;
    if (!step.isAboutJob() ||
        (!breakpoint.job.empty() && workload[step.job].name != breakpoint.job))
        return false;
    switch (breakpoint.kind) {
    case BreakKind::JobArrives: return step.kind == StepKind::Arrive;
    case BreakKind::JobStarts: return step.kind == StepKind::Start;
    case BreakKind::JobEnds: return step.endsJob();
    case BreakKind::MultiHop: return step.kind == StepKind::Start && isMultiHop(*step.placement);
    default: return false;
    }
}

/// Follows one breakpoint's condition from instant to instant.
class Watch {
public:
    Watch(const Breakpoint& breakpoint, const RunSetup& setup) : m_breakpoint(breakpoint) {
        if (!breakpoint.job.empty()) m_named = setup.workload->findAll(breakpoint.job);
        if (breakpoint.kind == BreakKind::Fragmentation) m_gauge.emplace(setup);
    }

    /// Whether the condition has just changed in a way that is a hit.
    bool update(const Simulation& state) {
        const bool before = std::exchange(m_holds, holds(state));
        return before != m_holds && (m_holds || m_breakpoint.kind >= BreakKind::Utilization);
    }

    std::optional<JobId> culprit() const { return m_culprit; }

private:
    bool holds(const Simulation& state) {
        const RunSetup& setup = *state.setup();
        const Occupancy& occupancy = state.occupancy();
        const int units = setup.machine->unitCount();
        switch (m_breakpoint.kind) {
        case BreakKind::Utilization:
            return units - occupancy.freeUnits() - occupancy.downUnits() >=
                   m_breakpoint.level * units;
        case BreakKind::Fragmentation:
            return m_gauge->fragmentation(occupancy.available()) >= m_breakpoint.level;
        case BreakKind::MissedPlacement: m_culprit = wronglyRefusedHead(state); break;
        default: m_culprit = waitingForReason(state); break;
        }
        return m_culprit.has_value();
    }

    static std::optional<JobId> wronglyRefusedHead(const Simulation& state) {
        const auto& head = state.queue().head();
        if (!head) return std::nullopt;
        const Request& request = state.setup()->workload->requests[head->request];
        if (!anyValidPlacement(*state.setup(), {state.occupancy().available(), request}))
            return std::nullopt;
        return head->job;
    }

    std::optional<JobId> waitingForReason(const Simulation& state) const {
        const auto waitsForIt = [&](const WaitingJob& job) {
            const Request& request = state.setup()->workload->requests[job.request];
            return reasonFor(state, request) == m_breakpoint.reason;
        };
        if (!m_breakpoint.job.empty()) {
            for (const JobId named : m_named)
                if (const WaitingJob* job = state.findWaiting(named); job && waitsForIt(*job))
                    return named;
            return std::nullopt;
        }
        for (const Lane& lane : state.queue().lanes())
            if (waitsForIt(lane.first())) return lane.first().job;
        return std::nullopt;
    }

    const Breakpoint& m_breakpoint;
    std::vector<JobId> m_named;
    std::optional<FitGauge> m_gauge;
    bool m_holds = false;
    std::optional<JobId> m_culprit;
};

void addWatchedHits(const History& history, Moment after, Moment upTo,
                    std::span<const Breakpoint> breakpoints, std::vector<Hit>& hits) {
    std::vector<std::pair<std::size_t, Watch>> watches;
    for (std::size_t index = 0; index < breakpoints.size(); ++index)
        if (breakpoints[index].kind >= BreakKind::JobWaits)
            watches.emplace_back(index, Watch(breakpoints[index], *history.setup()));
    if (watches.empty()) return;

    const StepLog& steps = history.steps();
    const Time firstInstant = steps[after.step].time;
    Simulation state = history.stateAfter(
        steps.countWhile([=](const Step& step) { return step.time < firstInstant; }));
    for (auto& [index, watch] : watches)
        watch.update(state);
    while (state.stepsTaken() < upTo.step && state.step()) {
        const std::size_t taken = state.stepsTaken();
        if (taken < steps.size() && steps[taken].time == state.now()) continue;
        for (auto& [index, watch] : watches)
            if (watch.update(state)) hits.push_back({history.after(taken), index, watch.culprit()});
    }
}

} // namespace

std::vector<Hit> hitsBetween(const History& history, Moment after, Moment upTo,
                             std::span<const Breakpoint> breakpoints) {
    std::vector<Hit> hits;
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        const Breakpoint& breakpoint = breakpoints[index];
        if (breakpoint.kind == BreakKind::AtTime) {
            const Moment moment = history.at(breakpoint.time);
            if (moment.time == breakpoint.time && after < moment && moment <= upTo)
                hits.push_back({moment, index});
            continue;
        }
        for (std::size_t at = after.step; at < upTo.step; ++at) {
            const Step& step = history.steps()[at];
            if (!isHitBy(breakpoint, *history.setup()->workload, step)) continue;
            hits.push_back({history.after(at + 1), index});
            if (step.isAboutJob()) hits.back().job = step.job;
        }
    }
    if (after.step < upTo.step) addWatchedHits(history, after, upTo, breakpoints, hits);
    std::ranges::stable_sort(hits, {}, &Hit::moment);
    return hits;
}

std::string breakpointText(const RunSetup& setup, const Breakpoint& breakpoint) {
    const std::string job = breakpoint.job.empty() ? "a job" : "job " + breakpoint.job;
    const double percent = 100 * breakpoint.level;
    switch (breakpoint.kind) {
    case BreakKind::JobArrives: return job + " arrives";
    case BreakKind::JobStarts: return job + " starts";
    case BreakKind::JobEnds: return job + " ends";
    case BreakKind::MultiHop: return job + " is wired through another switch";
    case BreakKind::Failure: return "a part fails";
    case BreakKind::AtTime: return "the time is " + clockText(setup, breakpoint.time);
    case BreakKind::JobWaits:
        return fmt::format("{} waits: {}", job, reasonPhrase(breakpoint.reason));
    case BreakKind::MissedPlacement: return "the head is refused, yet could be placed";
    case BreakKind::Utilization: return fmt::format("utilization crosses {:g}%", percent);
    case BreakKind::Fragmentation: return fmt::format("fragmentation crosses {:g}%", percent);
    }
    return {};
}

} // namespace toroscope
