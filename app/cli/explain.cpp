#include "app/cli/scenario_options.h"
#include "app/common/progress_line.h"
#include "app/common/setting_options.h"
#include "core/report/job_account.h"
#include "core/scenario/machine_kinds.h"
#include "core/scenario/values.h"

#include <iostream>

namespace toroscope::cli {
namespace {

struct ExplainArguments {
    ScenarioOptions scenario;
    JobQuestion question;
    std::optional<std::string> at; ///< may be a clock time, which only the run can read
    bool json = false;
};

void executeExplain(const ExplainArguments& arguments) {
    JobQuestion question = arguments.question;
    if (question.job.empty()) throw InputError("explain needs --job ID; see --help");
    LogCache logs;
    const LoadedRun run = arguments.scenario.load(arguments.scenario.choice(), logs);
    if (arguments.at) question.at = timeOnClock(*run.setup, *arguments.at);
    if (question.secondOpinion)
        blaming({"--second-opinion"},
                [&] { checkAllocator(*question.secondOpinion, run.setup->machine->kind()); });
    const auto& log = run.setup->workload->log;
    const JobAccount account =
        withProgress("Running up to the job", [&](const ShareListener& listener) {
            return blaming({"--job"},
                           [&] { return accountFor(run.setup, log.get(), question, listener); });
        });
    std::cout << (arguments.json ? accountJson(account) : accountText(account));
}

} // namespace

Command explainCommand() {
    const auto arguments = std::make_shared<ExplainArguments>();
    JobQuestion& question = arguments->question;
    std::vector<Option> options{
        textOption("--job", "ID", "The job to explain. Required.", question.job),
        textOption("--at", "SECONDS", "Or \"day 2 04:10\". Without it, the job's first placement.",
                   arguments->at),
        {.name = "--candidates",
         .valueName = "N",
         .help = "How many candidates to list for each verdict and orientation, up to "
                 "20,000 in all. [2]",
         .take =
             [&question](const std::string& text) {
                 question.fewEach = integerFrom("count", text, {0, 1e6});
             }},
        {.name = "--second-opinion",
         .valueName = "ALLOCATOR",
         .help = "Put the same question to another allocator.",
         .take =
             [&question](const std::string& name) {
                 question.secondOpinion = standardText(settingNamed("allocator"), name);
             }},
        jsonOption("text", arguments->json),
    };
    arguments->scenario.addTo(options);
    arguments->scenario.addTopologyTo(options);
    return {"explain", "Say why a job waits, or why it went where it did.", std::move(options),
            [arguments] { executeExplain(*arguments); }};
}

} // namespace toroscope::cli
