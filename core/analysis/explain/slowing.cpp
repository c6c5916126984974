#include "core/analysis/explain/slowing.h"

#include "core/analysis/explain/job_life.h"
#include "core/base/text.h"
#include "core/engine/simulation.h"
#include "core/machine/names.h"
#include "core/machine/pod/pod_machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

/// From the state's time until `until`, in which nothing may happen. Empty if it is not slowed.
std::optional<SlowSpan> slowSpanIn(const Simulation& state, JobId job, Time until) {
    const PartSet& down = state.occupancy().down();
    SlowSpan span{.from = state.now(), .until = until, .pace = PodMachine::paceWith(down)};
    if (span.pace == 1 || state.occupancy().find(job) == nullptr) return std::nullopt;
    const PodMachine& machine = *podOf(*state.setup()->machine);
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs)
        if (down.contains(machine.partOfSwitch(ocs)))
            span.switches.push_back(machine.partOfSwitch(ocs));
    // By its work, since a restart or a move takes no longer than usual.
    const Traffic& traffic = *state.traffic();
    const Time work = traffic.workDone(job, until) - traffic.workDone(job, span.from);
    span.lost = fromSeconds(toSeconds(work) * (1 / span.pace - 1));
    return span;
}

void addSlowSpan(std::vector<SlowSpan>& spans, SlowSpan span) {
    if (spans.empty() || spans.back().until != span.from ||
        spans.back().switches != span.switches) {
        spans.push_back(std::move(span));
        return;
    }
    spans.back().until = span.until;
    spans.back().lost += span.lost;
}

} // namespace

Time Slowing::lost() const {
    Time sum{};
    for (const SlowSpan& span : spans)
        sum += span.lost;
    return sum;
}

std::optional<Slowing> slowingOf(const History& history, JobId job, Moment moment) {
    const RunSetup& setup = *history.setup();
    if (podOf(*setup.machine) == nullptr ||
        setup.workload->requestOf(job).topology == Topology::Mesh)
        return std::nullopt;
    const JobLife life(history, job, moment.step);
    if (life.starts.empty()) return std::nullopt;
    const std::size_t end =
        life.state == JobLife::State::Running ? moment.step : life.steps.back() + 1;

    Slowing slowing;
    Simulation state = history.stateAfter(life.starts.front() + 1);
    for (; state.stepsTaken() < end; state.step())
        if (const Time next = history.steps()[state.stepsTaken()].time; next > state.now())
            if (auto span = slowSpanIn(state, job, next))
                addSlowSpan(slowing.spans, std::move(*span));
    if (auto span = slowSpanIn(state, job, std::max(moment.time, state.now()))) {
        addSlowSpan(slowing.spans, std::move(*span));
        slowing.goesOn = true;
    }
    if (slowing.spans.empty()) return std::nullopt;
    return slowing;
}

std::string slowSpanCause(const Machine& machine, const SlowSpan& span) {
    return partNames(machine, span.switches) + (span.switches.size() == 1 ? " is" : " are") +
           " down";
}

std::string slowingText(const Machine& machine, const Slowing& slowing) {
    const std::string lost = spanText(slowing.lost());
    if (!slowing.goesOn) return fmt::format("Failed switches have cost it {}.", lost);
    const SlowSpan& now = slowing.spans.back();
    std::array<int, kAxes> down{};
    for (const PartId part : now.switches)
        ++down[pod::axisOfSwitch(podOf(machine)->switchOf(part).value())];
    const auto worst = std::ranges::max_element(down);
    return fmt::format("It runs at {:.4g}% of full speed, because {}: along {}, each face of its "
                       "cubes has lost {} of its {} optical links.{}",
                       100 * now.pace, slowSpanCause(machine, now),
                       axisName(static_cast<int>(worst - down.begin())), *worst, pod::kLinksOnFace,
                       slowing.lost() > Time::zero()
                           ? fmt::format(" So far, failed switches have cost it {}.", lost)
                           : "");
}

} // namespace toroscope
