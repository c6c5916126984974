#include "app/cli/slurm.h"

#include "app/cli/scenario_options.h"
#include "app/common/host.h"
#include "core/base/files.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/journal.h"
#include "core/studies/experiment/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iostream>

namespace toroscope::cli {
namespace {

namespace fs = std::filesystem;

std::string pathWord(const fs::path& path) {
    return sweep::shellWord(fs::absolute(path).string());
}

/// Slurm reads a % anywhere in the path as a pattern, even in the working folder's part.
std::string logFlag(const fs::path& folder, std::string_view pattern) {
    std::string path;
    for (const char letter : fs::absolute(folder).string())
        path.append(letter == '%' ? 2 : 1, letter);
    return sweep::shellWord(fmt::format("--output={}/{}", path, pattern));
}

/// The highest task that a job array may have.
std::int64_t mostArrayTasks(const SbatchOptions& options) {
    constexpr std::int64_t kByDefault = 1000;
    // Of several clusters, we cannot know which one will take the array.
    if (options.clusters.find(',') != std::string::npos || options.clusters == "all")
        return kByDefault;
    const std::string cluster =
        options.clusters.empty() ? "" : sweep::shellWord("--clusters=" + options.clusters) + ' ';
    const std::string config =
        outputOfCommand("scontrol " + cluster + "show config 2>/dev/null").value_or("");
    for (const std::string_view line : splitAtAny(config, "\n"))
        if (const auto words = splitAtAny(line, " =");
            words.size() == 2 && words[0] == "MaxArraySize")
            return std::max<std::int64_t>(parseInteger(words[1]).value_or(kByDefault + 1) - 1, 1);
    return kByDefault;
}

/// The results are the same for any count, so one that is too high is simply lowered.
int shardCountFor(const sweep::Experiment& experiment, const SlurmRequest& request) {
    constexpr int kUsualShards = 16;
    const auto& tasks = request.sbatch.tasks;
    if (tasks && request.shards && *tasks != *request.shards)
        throw InputError({"--sbatch"},
                         fmt::format("an array of {} cannot run {}", counted(*tasks, "task"),
                                     counted(*request.shards, "shard")));
    const std::array<std::int64_t, 4> limits{
        tasks.value_or(request.shards.value_or(kUsualShards)), sweep::kMostShards,
        static_cast<std::int64_t>(sweep::usefulShards(experiment)), mostArrayTasks(request.sbatch)};
    return static_cast<int>(std::ranges::min(limits));
}

struct SlurmJob {
    std::int64_t id;
    std::string cluster; ///< empty for the usual one
};

/// Submits `folder/NAME.sh`. The user's `options` win over our `flags`. None if sbatch fails.
std::optional<SlurmJob> submitScript(const fs::path& folder, const std::string& name,
                                     const std::string& flags,
                                     const std::vector<std::string>& options) {
    // sbatch also takes options from variables. These two would make an array of the merge, and
    // hold it back until the shards are done.
    std::string command = fmt::format("unset SBATCH_ARRAY_INX SBATCH_WAIT; sbatch --parsable "
                                      "--job-name=toroscope-{} --chdir={} {}",
                                      name, pathWord(folder), flags);
    for (const std::string& option : options)
        command += ' ' + sweep::shellWord(option);
    const auto reply = outputOfCommand(command + ' ' + pathWord(folder / (name + ".sh")));
    if (!reply) return std::nullopt;
    // "123", or "123;cluster", after whatever a site's own filter prints.
    const auto lines = splitAtAny(*reply, "\n");
    const auto words = splitAtAny(lines.empty() ? "" : lines.back(), "; \r");
    const auto id = words.empty() ? std::nullopt : parseInteger(words[0]);
    if (!id) throw InputError({"--slurm"}, "sbatch gave no job id, but " + inQuotes(*reply));
    return SlurmJob{*id, std::string(words.size() > 1 ? words[1] : "")};
}

/// Here, and not hours later in the queue, is the time to meet another sweep's journal.
void prepareShardJournals(const sweep::Plan& plan, const fs::path& out, const Paths& journals,
                          bool restart) {
    using enum sweep::Journal::Start;
    settleOtherJournals(out, journals.front(), plan, restart);
    const auto shards = static_cast<int>(journals.size());
    for (int number = 1; number <= shards; ++number)
        if (const fs::path& path = journals[number - 1]; fs::exists(path))
            const sweep::Journal checked(path, plan, {number, shards}, restart ? Afresh : Resume);
}

} // namespace

void submitToSlurm(const sweep::Plan& plan, const SweepOutputs& outputs,
                   const SlurmRequest& request) {
    const sweep::Experiment& experiment = *plan.experiment();
    const SbatchOptions& sbatch = request.sbatch;
    const int shards = shardCountFor(experiment, request);
    const fs::path& out = *outputs.points;
    const fs::path folder = fs::path(out) += ".slurm";
    // Shards of an earlier sweep that still wait in the queue keep their own file.
    const fs::path file = folder / fmt::format("experiment-{}.toml", plan.identity());
    Paths journals;
    std::string journalWords;
    for (int number = 1; number <= shards; ++number) {
        journals.push_back(sweep::journalBeside(out, sweep::Shard{number, shards}));
        journalWords += " \\\n    " + pathWord(journals.back());
    }
    SweepFiles files(outputs, experiment.inputFiles(), journals);
    files.outputs().addFolder("--slurm", folder, [&](const std::string& name) {
        return name == file.filename() || name == "shard.sh" || name == "merge.sh" ||
               name == "merge.log" || (name.starts_with("shard-") && name.ends_with(".log"));
    });
    printWarnings(plan.warnings());
    prepareShardJournals(plan, out, journals, request.restart);

    const std::string start = "#!/bin/sh\nexec " + sweep::shellWord(pathOfThisProgram());
    {
        const Interruption delayed;
        writeAtomically(file, sweep::experimentText(experiment));
        writeAtomically(
            folder / "shard.sh",
            fmt::format("{} sweep {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads {} --out {}{}\n",
                        start, pathWord(file), shards, request.threads, pathWord(out),
                        request.allowsCommands ? " --allow-command" : ""));
        writeAtomically(folder / "merge.sh",
                        fmt::format("{} merge --out {}{}{}\n", start, pathWord(out),
                                    outputs.runs ? " --runs-out " + pathWord(*outputs.runs) : "",
                                    journalWords));
    }

    const auto shardJob =
        submitScript(folder, "shard",
                     fmt::format("--array=1-{}{} {} --cpus-per-task={}", shards,
                                 sbatch.atOnce ? fmt::format("%{}", *sbatch.atOnce) : "",
                                 logFlag(folder, "shard-%a.log"), request.threads),
                     sbatch.shards);
    if (!shardJob) throw InputError({"--slurm"}, "sbatch is missing, or refused the shard job");
    const std::int64_t array = shardJob->id;
    std::cerr << fmt::format("Submitted {} as job array {}\n", counted(shards, "shard"), array);

    // A job can wait only for one on its own cluster.
    std::vector<std::string> options = sbatch.merge;
    if (const auto& cluster = shardJob->cluster.empty() ? sbatch.clusters : shardJob->cluster;
        !cluster.empty())
        options.push_back("--clusters=" + cluster);
    // After any end, so that a shard that died is named in the merge's log, where after a good end
    // alone the merge would wait for ever.
    const auto mergeJob = submitScript(
        folder, "merge",
        fmt::format("--dependency=afterany:{} {}", array, logFlag(folder, "merge.log")), options);
    if (!mergeJob)
        throw InputError({"--slurm"},
                         fmt::format("the merge job {}; once the shards are done, run: sh {}",
                                     sbatch.waits ? "failed or was refused" : "was refused",
                                     printable(pathWord(folder / "merge.sh"))));
    const std::int64_t merge = mergeJob->id;
    if (outputs.json) {
        std::cout << fmt::format(R"({{"shards": {}, "array_job": {}, "merge_job": {}}})", shards,
                                 array, merge)
                  << '\n';
    } else {
        std::cout << fmt::format(
            "Job {} {} job array {} into {}. {} to {}.\n", merge,
            sbatch.waits ? "has merged" : "will merge", array, printable(out.string()),
            sbatch.movesLogs ? "Its log goes" : "Their logs go", printable(folder.string()));
    }
}

} // namespace toroscope::cli
