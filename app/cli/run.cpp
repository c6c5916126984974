#include "app/cli/scenario_options.h"
#include "app/common/outputs.h"
#include "app/common/progress_line.h"
#include "core/report/report.h"
#include "core/report/swf_out.h"

#include <iostream>

namespace toroscope::cli {
namespace {

struct RunArguments {
    ScenarioOptions scenario;
    bool json = false;
    std::optional<std::filesystem::path> jobsOut;
    std::optional<std::filesystem::path> placementsOut;
    std::optional<std::filesystem::path> swfOut;
};

void executeRun(const RunArguments& arguments) {
    LogCache logs;
    const LoadedRun run = arguments.scenario.load(arguments.scenario.choice(), logs);
    const RunSetup& setup = *run.setup;

    Outputs outputs(run.inputs);
    const auto jobs = outputs.addIfGiven("--jobs-out", arguments.jobsOut);
    const auto placements = outputs.addIfGiven("--placements-out", arguments.placementsOut);
    const auto swf = outputs.addIfGiven("--swf-out", arguments.swfOut);
    if (swf)
        swf->write(withProgress("Writing the workload",
                                [&](const ShareListener&) { return workloadAsSwf(setup); }));

    const RunResult result = withProgress("Running", [&](const ShareListener& listener) {
        return runToEnd(run.setup, jobs || placements ? Keep::JobSteps : Keep::SummaryOnly, {},
                        listener);
    });
    printWarnings(runWarnings(setup, result));
    const std::size_t jobCount = setup.workload->jobs.size();
    if (jobs)
        jobs->writeLines(jobCount,
                         [&](std::ostream& out) { writeJobsCsv(out, setup, result.steps); });
    if (placements)
        placements->writeLines(jobCount + result.summary.jobFailures, [&](std::ostream& out) {
            writePlacements(out, setup, result.steps);
        });
    std::cout << (arguments.json ? summaryJson(setup, result.summary)
                                 : summaryTable(setup, result.summary));
}

} // namespace

Command runCommand() {
    const auto arguments = std::make_shared<RunArguments>();
    std::vector<Option> options{
        jsonOption("table", arguments->json),
        textOption("--jobs-out", "F.csv", "Write a row for each job that ran, in Batsim's columns.",
                   arguments->jobsOut),
        textOption("--placements-out", "F.jsonl",
                   "Write the positions and links of each stretch that a job ran.",
                   arguments->placementsOut),
        textOption("--swf-out", "F.swf",
                   "Write the workload, as scaled and loaded, in the Standard Workload Format.",
                   arguments->swfOut),
    };
    arguments->scenario.addTo(options);
    arguments->scenario.addTopologyTo(options);
    return {"run", "Run a scenario to its end and print the metrics.", std::move(options),
            [arguments] { executeRun(*arguments); }};
}

} // namespace toroscope::cli
