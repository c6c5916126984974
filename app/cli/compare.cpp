#include "app/cli/repeat_options.h"
#include "app/cli/scenario_options.h"
#include "app/common/outputs.h"
#include "app/common/progress_line.h"
#include "core/analysis/whatif/plans.h"
#include "core/engine/batch.h"
#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"
#include "core/report/comparison_report.h"
#include "core/scenario/redraw.h"
#include "core/scenario/values.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

struct CompareArguments {
    ScenarioOptions scenario;
    OtherRunOptions other;
    std::optional<Time> horizon;
    RepeatOptions repeats;
    bool json = false;
    std::optional<std::filesystem::path> jobsOut;
};

const History& historyToEnd(Timeline& run, const std::string& name, const ProgressLine& progress) {
    run.extendToEnd({}, progress.listener());
    blaming({name}, [&] { throwIfHalted(run.history().ending()->fault); });
    for (const std::string& warning :
         idleEventWarnings(*run.history().setup(), run.history().steps()))
        printWarnings({messageAt({name}, warning)});
    return run.history();
}

void executeCompare(const CompareArguments& arguments) {
    const ScenarioChoice& one = arguments.scenario.choice();
    const auto other = arguments.other.choice(one);
    if (!one.file || !other)
        throw InputError("compare needs two scenarios, or one and --against BRANCH; see --help");
    LogCache logs;
    const LoadedRun a = arguments.scenario.load(one, logs);
    const LoadedRun b = arguments.scenario.load(*other, logs);

    Paths inputs = a.inputs;
    appendPaths(inputs, b.inputs);
    const auto jobs = Outputs(std::move(inputs)).addIfGiven("--jobs-out", arguments.jobsOut);

    const int steps = arguments.repeats.repeats > 0 ? 3 : 2;
    std::optional<ProgressLine> progress(fmt::format("Step 1 of {}, run A", steps));
    Timeline first(a.setup);
    const History& inA = historyToEnd(first, "run A", *progress);
    progress->begin(fmt::format("Step 2 of {}, run B", steps));
    Timeline second(b.setup, first);
    const History& inB = historyToEnd(second, "run B", *progress);
    const Comparison comparison = compareRuns(inA, inB, arguments.horizon);
    const RepeatPlan plan = planComparison(inA, inB, comparison);
    std::vector<Effects> repeated;
    if (plan.isExact || arguments.repeats.repeats > 0) {
        progress->begin("Step 3 of 3, the repeats");
        repeated = runRepeatsAloud(withFreshDraws(plan, {a.scenario, b.scenario}),
                                   arguments.repeats, *progress);
    }
    progress.reset();
    const Effects* effects = repeated.empty() ? nullptr : repeated.data();
    if (jobs)
        jobs->writeLines(comparison.changes.size(), [&](std::ostream& out) {
            writeAffectedJobs(out, *a.setup, *b.setup, comparison);
        });
    if (arguments.json) {
        std::cout << comparisonJson(comparison, effects);
    } else {
        std::cout << "A  " << a.label << "\nB  " << b.label << "\n\n"
                  << comparisonTable(comparison, effects);
    }
}

} // namespace

Command compareCommand() {
    const auto arguments = std::make_shared<CompareArguments>();
    std::vector<Option> options;
    arguments->scenario.addTo(options);
    arguments->other.addTo(options, arguments->scenario.choice(),
                           "Scenario B, where SCENARIO is A. Flags win over both.",
                           "The branch that is B");
    const std::vector<Option> own{
        {.name = "--horizon",
         .valueName = "SECONDS",
         .help = "Count only this long after the first difference, such as 28d. [the whole run]",
         .take =
             [arguments](const std::string& text) {
                 arguments->horizon = secondsFrom("horizon", text);
             }},
        jsonOption("table", arguments->json),
        textOption("--jobs-out", "F.csv", "Write a row for each affected job.", arguments->jobsOut),
    };
    options.insert(options.end(), own.begin(), own.end());
    addRepeatOptions(options, arguments->repeats, true);
    return {"compare", "Say what differs between two scenarios or branches, with error bars.",
            std::move(options), [arguments] { executeCompare(*arguments); }};
}

} // namespace toroscope::cli
