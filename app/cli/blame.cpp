#include "app/cli/scenario_options.h"
#include "app/common/progress_line.h"
#include "core/analysis/whatif/plans.h"
#include "core/base/text.h"
#include "core/report/blame_report.h"
#include "core/scenario/values.h"

#include <iostream>
#include <limits>

namespace toroscope::cli {
namespace {

struct BlameArguments {
    ScenarioOptions scenario;
    OtherRunOptions other;
    BlamedClass idle;
    std::optional<std::size_t> top;
    bool json = false;
};

Blame blameToEnd(const RunSetupPtr& setup, const std::string& name) {
    const ProgressLine progress("Running " + name + ", to blame it next");
    const History history = wholeHistoryOf(setup, {}, progress.listener());
    progress.begin("Blaming " + name);
    return blameRun(history, {}, progress.listener());
}

void executeBlame(const BlameArguments& arguments) {
    const ScenarioChoice& one = arguments.scenario.choice();
    const auto second = arguments.other.choice(one);
    if (second && !one.file) throw InputError("blame --against needs a scenario; see --help");

    LogCache logs;
    const RunSetupPtr setup = arguments.scenario.load(one, logs).setup;
    std::optional<Blame> other;
    if (second) {
        const RunSetupPtr otherSetup = arguments.scenario.load(*second, logs).setup;
        other = blaming({"the other run"},
                        [&] { return blameToEnd(otherSetup, "the other scenario"); });
    }
    const auto blame = std::make_shared<const Blame>(blameToEnd(setup, "the scenario"));
    const BlameReport report = withProgress("Looking for patterns", [&](const ShareListener&) {
        return reportOn(blame, arguments.idle, other ? &*other : nullptr);
    });
    constexpr std::size_t kAll = std::numeric_limits<int>::max();
    std::cout << (arguments.json ? blameJson(report, arguments.top.value_or(kAll))
                                 : blameText(report, arguments.top.value_or(10)));
}

} // namespace

Command blameCommand() {
    const auto arguments = std::make_shared<BlameArguments>();
    std::vector<Option> options;
    arguments->scenario.addTo(options);
    arguments->other.addTo(
        options, arguments->scenario.choice(),
        "Another scenario. Patterns are then ranked by what they cost beyond it.",
        "The other run's branch");
    const std::vector<Option> own{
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
