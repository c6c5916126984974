#include "core/report/place_report.h"

#include "core/base/text.h"
#include "core/engine/batch.h"
#include "core/engine/logged_run.h"
#include "core/engine/simulation.h"
#include "core/machine/group_text.h"
#include "core/policy/allocate/stepwise.h"
#include "core/report/json_values.h"
#include "core/report/text_page.h"
#include "core/workload/shapes.h"

#include <fmt/core.h>

namespace toroscope {
namespace {

/// On a machine that wires its jobs, it asks for a torus if the workload has any.
RequestOrRefusal requestToPlace(const RunSetup& setup, const PlaceQuestion& question) {
    const Machine& machine = *setup.machine;
    if (question.size > machine.unitCount())
        return fmt::format("needs {}; the machine has {}",
                           countedAs(question.size, machine.unitNoun()),
                           withCommas(machine.unitCount()));
    if (machine.roundsNeeds())
        return machine.requestFor({.units = question.size, .segment = question.segment});
    const Sizing sizing = sizingFor(setup.allocatorName, setup.allocatorContext);
    if (!sizing.boxes) return Request{sizing.roundUp(question.size)};
    const Dims shape = Shapes(machine.dims(), question.bias).forSize(question.size);
    return Request{volumeOf(shape), shape,
                   setup.allocatorContext.workloadHasTori ? Topology::Torus : Topology::Mesh};
}

PartSet availableAt(const RunSetupPtr& setup, std::optional<Time> at) {
    if (!at) return setup->machine->allParts();
    Simulation state(setup);
    runUpTo(state, *at + kTick, {});
    return state.occupancy().available();
}

std::string plainRefusal(const RunSetup& setup, const PartSet& available, const Request& request) {
    const Machine& machine = *setup.machine;
    const int free = machine.unitsIn(available);
    return fmt::format("It needs {}, with {} free{}.", countedAs(request.units, machine.unitNoun()),
                       withCommas(free),
                       free < request.units
                           ? ""
                           : fmt::format(", but no {} is found among them", requestText(request)));
}

/// A machine with no names for its hosts has those of its units.
std::vector<std::string> namesOfPlacedHosts(const RunSetup& setup, const Placement& placement) {
    const Machine& machine = *setup.machine;
    std::vector<std::string> names;
    if (namesItsHosts(machine)) {
        for (const int host : hostsUnder(machine, placement.units()))
            names.emplace_back(machine.siteNameOf(host));
    } else {
        for (const PartId unit : placement.units())
            names.push_back(hostOrPartName(setup, unit));
    }
    return names;
}

} // namespace

PlaceAnswer placeNow(const RunSetupPtr& setup, const PlaceQuestion& question) {
    PlaceAnswer answer{setup, question};
    const RequestOrRefusal asked = requestToPlace(*setup, question);
    if (const auto* cause = std::get_if<std::string>(&asked)) {
        answer.reason = "It " + *cause + '.';
        return answer;
    }
    const auto& request = std::get<Request>(asked);
    PartSet available = availableAt(setup, question.at);
    available.remove(question.busy);
    const Allocator& allocator = *setup->allocator;
    AllocationWalk walk(setup->machine);
    if (const StepwiseAllocator* stepwise = allocator.stepwise()) {
        answer.placement = stepwise->place({available, request}, &walk);
    } else if (setup->machine->unitsIn(available) >= request.units) {
        answer.placement = allocator.propose({available, request}, nullptr);
    }
    for (std::size_t step = 0; step < walk.size(); ++step)
        answer.steps.push_back(walk.sentenceAt(step));
    if (!answer.placement)
        answer.reason =
            answer.steps.empty() ? plainRefusal(*setup, available, request) : answer.steps.back();
    return answer;
}

std::string placeAnswerText(const PlaceAnswer& answer) {
    constexpr std::size_t kStepsAtEachEnd = 10;
    const RunSetup& setup = *answer.setup;
    const Machine& machine = *setup.machine;
    TextPage page;
    page.heading(
        fmt::format("A job of {} {}{}", countedAs(answer.question.size, machine.unitNoun()),
                    answer.placement ? "would go here" : "cannot be placed",
                    answer.question.at ? " at " + momentText(setup, *answer.question.at) : ""));
    if (!answer.placement) {
        page.paragraph(answer.reason);
        return page.text();
    }
    const Placement& placement = *answer.placement;
    std::vector<TextPage::Row> rows;
    if (!namesItsHosts(machine)) rows.push_back({"where", machine.placeText(placement)});
    if (std::string hosts = hostsOf(setup, placement); !hosts.empty())
        rows.push_back({"hosts", std::move(hosts)});
    if (placement.unitCount != answer.question.size)
        rows.push_back({"rounded up to", countedAs(placement.unitCount, machine.unitNoun())});
    if (std::string groups = groupsSpannedText(machine, placement); !groups.empty())
        rows.push_back({"spans", std::move(groups)});
    page.table(rows, "<<");
    if (answer.steps.empty()) return page.text();

    page.heading(fmt::format("How {} chose", setup.allocatorName));
    rows.clear();
    for (std::size_t step = 0; step < answer.steps.size(); ++step) {
        if (step < kStepsAtEachEnd || step + kStepsAtEachEnd >= answer.steps.size()) {
            rows.push_back({std::to_string(step + 1), answer.steps[step]});
        } else if (step == kStepsAtEachEnd) {
            rows.push_back({"...", ""});
        }
    }
    page.table(rows, "><");
    return page.text();
}

std::string placeAnswerJson(const PlaceAnswer& answer) {
    const RunSetup& setup = *answer.setup;
    const Machine& machine = *setup.machine;
    ReportJson json{{"hosts", nullptr}};
    if (const auto& placement = answer.placement) {
        json["hosts"] = namesOfPlacedHosts(setup, *placement);
        if (std::string list = hostsOf(setup, *placement); !list.empty())
            json["host_list"] = std::move(list);
        if (!machine.groups().empty()) json["span"] = machine.spanOf(*placement);
        json["placement"] = machine.placementJson(*placement);
    } else {
        json["reason"] = answer.reason;
    }
    json["steps"] = answer.steps;
    return jsonDocument(json);
}

} // namespace toroscope
