#include "app/cli/json_option.h"
#include "app/cli/output_file.h"
#include "app/cli/scenario_options.h"
#include "core/report/report.h"
#include "core/report/swf_out.h"

#include <iostream>

namespace toroscope::cli {
namespace {

struct RunArguments {
    ScenarioOptions scenario;
    bool json = false;
    std::optional<std::string> jobsOut;
    std::optional<std::string> placementsOut;
    std::optional<std::string> swfOut;
};

void executeRun(const RunArguments& arguments) {
    LogCache logs;
    const LoadedRun run = arguments.scenario.load(arguments.scenario.choice(), logs);
    const RunSetup& setup = *run.setup;

    auto inUse = run.inputs;
    std::optional<OutputFile> jobs;
    std::optional<OutputFile> placements;
    if (arguments.jobsOut) jobs.emplace("--jobs-out", *arguments.jobsOut, inUse);
    if (arguments.placementsOut)
        placements.emplace("--placements-out", *arguments.placementsOut, inUse);
    if (arguments.swfOut)
        OutputFile("--swf-out", *arguments.swfOut, inUse).write([&](std::ostream& out) {
            out << workloadAsSwf(setup);
        });

    const RunResult result =
        runToEnd(run.setup, jobs || placements ? Keep::Steps : Keep::SummaryOnly);
    printWarnings(runWarnings(setup, result));
    if (jobs) jobs->write([&](std::ostream& out) { writeJobsCsv(out, setup, result.steps); });
    if (placements)
        placements->write([&](std::ostream& out) { writePlacements(out, setup, result.steps); });
    std::cout << (arguments.json ? summaryJson(setup, result.summary)
                                 : summaryTable(setup, result.summary));
}

} // namespace

Command runCommand() {
    const auto arguments = std::make_shared<RunArguments>();
    std::vector<Option> options{
        jsonOption(arguments->json),
        {.name = "--jobs-out",
         .valueName = "F.csv",
         .help = "Write a row for each job that ran, in Batsim's columns.",
         .take = [arguments](const std::string& path) { arguments->jobsOut = path; }},
        {.name = "--placements-out",
         .valueName = "F.jsonl",
         .help = "Write the positions and links of each stretch that a job ran.",
         .take = [arguments](const std::string& path) { arguments->placementsOut = path; }},
        {.name = "--swf-out",
         .valueName = "F.swf",
         .help = "Write the workload, as scaled and loaded, in the Standard Workload Format.",
         .take = [arguments](const std::string& path) { arguments->swfOut = path; }},
    };
    arguments->scenario.addTo(options);
    return {"run", "Run a scenario to its end and print the metrics.", std::move(options),
            [arguments] { executeRun(*arguments); }};
}

} // namespace toroscope::cli
