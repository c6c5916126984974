#include "app/cli/scenario_options.h"
#include "app/common/outputs.h"
#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"
#include "core/report/comparison_report.h"
#include "core/scenario/values.h"

#include <iostream>

namespace toroscope::cli {
namespace {

struct CompareArguments {
    ScenarioOptions scenario;
    ScenarioChoice other{.branchFlag = "--against"};
    std::optional<Time> horizon;
    bool json = false;
    std::optional<std::filesystem::path> jobsOut;
};

Comparison compareToEnd(const RunSetupPtr& a, const RunSetupPtr& b, std::optional<Time> horizon) {
    Timeline first(a);
    first.extendToEnd();
    blaming({"run A"}, [&] { throwIfHalted(first.history().ending()->fault); });
    Timeline second(b, first);
    second.extendToEnd();
    blaming({"run B"}, [&] { throwIfHalted(second.history().ending()->fault); });
    return compareRuns(first.history(), second.history(), horizon);
}

void executeCompare(const CompareArguments& arguments) {
    const ScenarioChoice& one = arguments.scenario.choice();
    ScenarioChoice other = arguments.other;
    if (!one.file || (!other.file && !other.branch))
        throw InputError("compare needs two scenarios, or one and --against BRANCH; see --help");
    if (!other.file) other.file = one.file;
    LogCache logs;
    const LoadedRun a = arguments.scenario.load(one, logs);
    const LoadedRun b = arguments.scenario.load(other, logs);

    Paths inputs = a.inputs;
    appendPaths(inputs, b.inputs);
    const auto jobs = Outputs(std::move(inputs)).addIfGiven("--jobs-out", arguments.jobsOut);

    const Comparison comparison = compareToEnd(a.setup, b.setup, arguments.horizon);
    if (jobs)
        jobs->write(
            [&](std::ostream& out) { writeAffectedJobs(out, *a.setup, *b.setup, comparison); });
    if (arguments.json) {
        std::cout << comparisonJson(*a.setup, *b.setup, comparison);
    } else {
        std::cout << "A  " << a.label << "\nB  " << b.label << "\n\n"
                  << comparisonTable(*a.setup, comparison);
    }
}

} // namespace

Command compareCommand() {
    const auto arguments = std::make_shared<CompareArguments>();
    std::vector<Option> options;
    arguments->scenario.addTo(options);
    const std::vector<Option> own{
        textOption("OTHER", "FILE", "Scenario B, where SCENARIO is A. Flags win over both.",
                   arguments->other.file),
        textOption("--against", "NAME",
                   "The branch that is B: of OTHER if it is given, or else of SCENARIO.",
                   arguments->other.branch),
        {.name = "--horizon",
         .valueName = "SECONDS",
         .help = "Count only the jobs that start or are hit this soon after the first difference.",
         .take =
             [arguments](const std::string& text) {
                 arguments->horizon = secondsFrom("horizon", text);
             }},
        jsonOption("table", arguments->json),
        textOption("--jobs-out", "F.csv", "Write a row for each affected job.", arguments->jobsOut),
    };
    options.insert(options.end(), own.begin(), own.end());
    return {"compare", "Run two scenarios or branches, and say what differs and who is affected.",
            std::move(options), [arguments] { executeCompare(*arguments); }};
}

} // namespace toroscope::cli
