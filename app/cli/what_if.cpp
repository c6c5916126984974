#include "app/cli/command.h"
#include "app/cli/repeat_options.h"
#include "app/cli/scenario_options.h"
#include "app/common/progress_line.h"
#include "core/analysis/whatif/plans.h"
#include "core/base/text.h"
#include "core/report/what_if_report.h"
#include "core/scenario/event_clock.h"
#include "core/scenario/values.h"
#include "core/scenario/what_if_targets.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <memory>

namespace toroscope::cli {
namespace {

struct WhatIfArguments {
    ScenarioOptions scenario;
    std::optional<Action> action;
    std::vector<std::string> targets;
    std::optional<Time> duration;
    std::optional<std::string> at;
    std::optional<Time> horizon;
    RepeatOptions repeats;
    bool json = false;
};

Action outageNamed(std::string_view name) {
    std::vector<ActionEntry> outages;
    std::ranges::copy_if(actions(), std::back_inserter(outages), canHappenWhenever,
                         &ActionEntry::action);
    return outages[indexOfName("action", name, outages, &ActionEntry::name)].action;
}

Time momentNamed(const std::string& text, const RunSetup& setup) {
    Event event;
    readEventTime("at", text, event.at, event.atOnClock);
    return EventClock(*setup.workload).settled(event).at;
}

void executeWhatIf(const WhatIfArguments& arguments) {
    if (!arguments.action || arguments.targets.empty())
        throw InputError("whatif needs --action and --target; see --help");
    if (entryOf(*arguments.action).isPlanned && !arguments.duration)
        throw InputError("a maintenance window needs --duration");
    LogCache logs;
    const RunSetupPtr setup = arguments.scenario.load(arguments.scenario.choice(), logs).setup;
    const Event model{
        .action = *arguments.action, .duration = arguments.duration, .origin = {"--target"}};
    WhatIf whatIf{.events = eventsOnTargets(*setup, model, arguments.targets),
                  .horizon = arguments.horizon};
    if (arguments.at)
        whatIf.at = blaming({"--at"}, [&] { return momentNamed(*arguments.at, *setup); });

    std::optional<ProgressLine> progress("Step 1 of 2, the run as it is");
    const History base = wholeHistoryOf(setup, {}, progress->listener());
    const RepeatPlan plan =
        blaming({arguments.at ? "--at" : ""}, [&] { return planWhatIf(base, whatIf); });
    progress->begin("Step 2 of 2, the repeats");
    const std::vector<Effects> effects = runRepeatsAloud(plan, arguments.repeats, *progress);
    progress.reset();
    std::cout << (arguments.json ? whatIfJson : whatIfTable)(*setup, whatIf, effects);
}

} // namespace

Command whatIfCommand() {
    const auto arguments = std::make_shared<WhatIfArguments>();
    constexpr SettingRange kSomeTime{1e-6, kMaxSeconds};
    std::vector<Option> options;
    arguments->scenario.addTo(options);
    arguments->scenario.addTopologyTo(options);
    const std::vector<Option> own{
        {.name = "--action",
         .valueName = "ACTION",
         .help = "fail-link, fail-unit, drain-unit or maintenance.",
         .take = [=](const std::string& text) { arguments->action = outageNamed(text); }},
        {.name = "--target",
         .valueName = "PARTS",
         .help = "As in an event. Several are tried one at a time, and ranked. each-link, "
                 "each-unit, each-line, each-plane, each-z-plane, each-host, each-cube and "
                 "each-switch stand for all of a kind.",
         .take = [=](const std::string& text) { arguments->targets.push_back(text); },
         .repeats = true,
         .takesSeveral = true},
        {.name = "--duration",
         .valueName = "SECONDS",
         .help = "How long the parts are out of service, such as 3600 or 7d. [for good]",
         .take =
             [=](const std::string& text) {
                 arguments->duration = secondsFrom("duration", text, kSomeTime);
             }},
        textOption("--at", "TIME",
                   "When it happens: seconds, \"day 12 04:10\" or a date. [at another moment in "
                   "each repeat]",
                   arguments->at),
        {.name = "--horizon",
         .valueName = "SECONDS",
         .help = "Count only this long after the event, such as 28d. [the whole run]",
         .take =
             [=](const std::string& text) {
                 arguments->horizon = secondsFrom("horizon", text, kSomeTime);
             }},
        jsonOption("table", arguments->json),
    };
    options.insert(options.end(), own.begin(), own.end());
    addRepeatOptions(options, arguments->repeats, false);
    return {"whatif", "Say what an outage costs, with error bars, and rank several.",
            std::move(options), [arguments] { executeWhatIf(*arguments); }};
}

} // namespace toroscope::cli
