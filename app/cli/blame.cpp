#include "app/cli/scenario_options.h"
#include "core/base/text.h"
#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"
#include "core/report/blame_report.h"
#include "core/scenario/values.h"

#include <iostream>
#include <limits>

namespace toroscope::cli {
namespace {

struct BlameArguments {
    ScenarioOptions scenario;
    ScenarioChoice other{.branchFlag = "--against"};
    BlamedClass idle;
    std::optional<std::size_t> top;
    bool json = false;
};

Blame blameToEnd(const RunSetupPtr& setup) {
    Timeline timeline(setup);
    timeline.extendToEnd();
    throwIfHalted(timeline.history().ending()->fault);
    return blameRun(timeline.history());
}

void executeBlame(const BlameArguments& arguments) {
    const ScenarioChoice& one = arguments.scenario.choice();
    ScenarioChoice choice = arguments.other;
    const bool compares = choice.file || choice.branch;
    if (compares && !one.file) throw InputError("blame --against needs a scenario; see --help");
    if (!choice.file) choice.file = one.file;

    LogCache logs;
    const RunSetupPtr setup = arguments.scenario.load(one, logs).setup;
    std::optional<Blame> other;
    if (compares) {
        const RunSetupPtr otherSetup = arguments.scenario.load(choice, logs).setup;
        other = blaming({"the other run"}, [&] { return blameToEnd(otherSetup); });
    }
    const BlameReport report = reportOn(std::make_shared<const Blame>(blameToEnd(setup)),
                                        arguments.idle, other ? &*other : nullptr);
    constexpr std::size_t kAll = std::numeric_limits<int>::max();
    std::cout << (arguments.json ? blameJson(report, arguments.top.value_or(kAll))
                                 : blameText(report, arguments.top.value_or(10)));
}

} // namespace

Command blameCommand() {
    const auto arguments = std::make_shared<BlameArguments>();
    std::vector<Option> options;
    arguments->scenario.addTo(options);
    const std::vector<Option> own{
        textOption("OTHER", "FILE",
                   "Another scenario. Patterns are then ranked by what they cost beyond it.",
                   arguments->other.file),
        textOption("--against", "NAME",
                   "The other run's branch: of OTHER if it is given, or else of SCENARIO.",
                   arguments->other.branch),
        {.name = "--class",
         .valueName = "NAME",
         .help = "Only the idle time of no-shape, no-links or failed-link.",
         .take =
             [arguments](const std::string& name) {
                 arguments->idle = kBlamedClasses.at(
                     indexOfName("class", name, kBlamedClasses, [](Capacity idle) {
                         return kCapacityNames.at(static_cast<std::size_t>(idle));
                     }));
             }},
        {.name = "--top",
         .valueName = "N",
         .help = "How many patterns and decisions to list. [10, or all with --json]",
         .take =
             [arguments](const std::string& text) {
                 arguments->top = integerFrom("count", text, {1, 1e9});
             }},
        jsonOption("text", arguments->json),
    };
    options.insert(options.end(), own.begin(), own.end());
    return {"blame", "Rank placement decisions by the idle time that they caused.",
            std::move(options), [arguments] { executeBlame(*arguments); }};
}

} // namespace toroscope::cli
