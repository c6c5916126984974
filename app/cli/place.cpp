#include "app/cli/command.h"
#include "app/cli/scenario_options.h"
#include "app/common/setting_options.h"
#include "core/base/text.h"
#include "core/engine/replay/replay.h"
#include "core/report/place_report.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/values.h"

#include <iostream>

namespace toroscope::cli {
namespace {

struct PlaceArguments {
    ScenarioOptions scenario;
    std::optional<int> size;
    std::string busy;
    std::optional<std::string> at; ///< may be a clock time, which only the run can read
    bool json = false;
};

/// The job always has a segment of its own, so that its size is not rounded: that of the flag,
/// that of the scenario if the job is larger, or else the whole job.
int segmentToPlace(const Scenario& scenario, const Machine& machine, int size) {
    if (!scenario.applies("segment")) return 0;
    const int hosts = (size - 1) / machine.unitsPerHost() + 1;
    const int segment = static_cast<int>(*scenario.integer("segment"));
    const bool isFlag = scenario.settings.originOf("segment").source == "--segment";
    return segment > 0 && (isFlag || segment < hosts) ? segment : hosts;
}

void executePlace(const PlaceArguments& arguments) {
    if (!arguments.size) throw InputError("place needs --size N; see --help");
    LogCache logs;
    const LoadedRun run = arguments.scenario.load(arguments.scenario.choice(), logs);
    const RunSetup& setup = *run.setup;
    PlaceQuestion question{.size = *arguments.size,
                           .segment = segmentToPlace(run.scenario, *setup.machine, *arguments.size),
                           .bias = run.scenario.choice<ShapeBias>("shape-bias")};
    if (!trimmed(arguments.busy).empty())
        question.busy = blaming({"--busy"}, [&] {
            return targetUnits(*setup.machine, setup.replay ? &setup.replay->hosts : nullptr,
                               arguments.busy);
        });
    if (arguments.at) question.at = timeOnClock(setup, *arguments.at);
    const PlaceAnswer answer = placeNow(run.setup, question);
    std::cout << (arguments.json ? placeAnswerJson(answer) : placeAnswerText(answer));
}

} // namespace

Command placeCommand() {
    const auto arguments = std::make_shared<PlaceArguments>();
    std::vector<Option> options{
        {.name = "--size",
         .valueName = "N",
         .help = "The job's nodes, or its units where a node has several. Required.",
         .take =
             [&size = arguments->size](const std::string& text) {
                 size = static_cast<int>(integerFrom("size", text, {1, 1e9}));
             }},
        textOption("--busy", "HOSTLIST", "Nodes that it may not have, such as n[01-04,09].",
                   arguments->busy),
        textOption("--at", "SECONDS",
                   "A moment of the run, or \"day 2 04:10\". Without it, the machine is empty.",
                   arguments->at),
        jsonOption("text", arguments->json),
    };
    arguments->scenario.addTo(options);
    arguments->scenario.addTopologyTo(options);
    return {"place", "Say where a job of some size would go now, and why.", std::move(options),
            [arguments] { executePlace(*arguments); }};
}

} // namespace toroscope::cli
