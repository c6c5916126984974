#include "ui/panels/where_now.h"

#include "core/analysis/explain/refusal.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/policy/allocate/registry.h"
#include "core/workload/builder.h"

#include <fmt/core.h>

namespace toroscope {

Request requestOfHandJob(const HandJob& job, const RunSetup& setup) {
    WorkloadBuilder builder(*setup.machine, sizingFor(setup.allocatorName, setup.allocatorContext),
                            ShapeBias{}, 0, 0);
    builder.add(job);
    const Workload alone = std::move(builder).finish([](const Request&) { return true; });
    if (!alone.rejected.empty()) throw InputError("the job " + alone.rejected.front().reason);
    return alone.requests[alone.jobs.front().request];
}

std::string whereNowText(const HandJob& job, const RunSetup& setup, const PartSet& available) {
    const Machine& machine = *setup.machine;
    Request request;
    try {
        request = requestOfHandJob(job, setup);
    } catch (const InputError& error) {
        return "It can never run: " + error.cause() + '.';
    }
    const std::string asked = requestText(request);
    if (const int free = machine.unitsIn(available); free < request.units)
        return fmt::format("No room now: it takes {}, with {} free.",
                           countedAs(request.units, machine.unitNoun()), withCommas(free));
    const Question question{available, request};
    const auto placement = setup.allocator->propose(question, nullptr);
    if (!placement)
        return fmt::format("No room now for {}{}. {}", request.shape.empty() ? "" : "a ", asked,
                           refusalOf(*setup.allocator, setup.machine, question));
    const bool hasSpan = namesItsHosts(machine) && !machine.groups().empty();
    return fmt::format("Room now for {}{}: {}{}.", request.shape.empty() ? "" : "a ", asked,
                       machine.placeText(*placement),
                       hasSpan ? ", in " + groupsSpannedText(machine, *placement) : "");
}

} // namespace toroscope
