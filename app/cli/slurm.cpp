#include "app/cli/slurm.h"

#include "app/common/host.h"
#include "core/base/files.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/journal.h"
#include "core/experiment/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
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

class SlurmSubmitter {
public:
    SlurmSubmitter(const SlurmRequest& request, fs::path folder)
        : m_request(request), m_folder(std::move(folder)) {}

    /// Returns the job's id.
    std::string submit(const std::string& name, const std::string& flags,
                       const std::string& script) const {
        const fs::path file = m_folder / (name + ".sh");
        writeAtomically(file, "#!/bin/sh\n" + script);
        std::string command = fmt::format("sbatch --parsable --job-name=toroscope-{} --chdir={} {}",
                                          name, pathWord(m_folder), flags);
        for (const std::string& option : m_request.sbatchOptions)
            command += ' ' + sweep::shellWord(option);
        const auto reply = outputOfCommand(command + ' ' + pathWord(file));
        if (!reply)
            throw InputError({"--slurm"}, "sbatch is missing, or refused the " + name + " job");
        // "123", or "123;cluster", after whatever a site's own filter prints.
        const auto lines = splitAtAny(*reply, "\n");
        const auto id = lines.empty()
                            ? std::nullopt
                            : parseInteger(trimmed(lines.back().substr(0, lines.back().find(';'))));
        if (!id) throw InputError({"--slurm"}, "sbatch gave no job id, but " + inQuotes(*reply));
        return std::to_string(*id);
    }

private:
    const SlurmRequest& m_request;
    fs::path m_folder;
};

} // namespace

void submitToSlurm(const sweep::Plan& plan, const SweepOutputs& outputs,
                   const SlurmRequest& request) {
    constexpr int kUsualShards = 16;
    const sweep::Experiment& experiment = *plan.experiment();
    const auto shards = static_cast<int>(std::min<std::size_t>(
        request.shards.value_or(kUsualShards), sweep::usefulShards(experiment)));
    const fs::path& out = *outputs.points;

    // Here, and not hours later in the queue, is the time to meet another sweep's journal.
    std::string journals;
    for (int number = 1; number <= shards; ++number) {
        const sweep::Shard shard{number, shards};
        const fs::path path = sweep::journalBeside(out, shard);
        if (fs::exists(path)) {
            using enum sweep::Journal::Start;
            const sweep::Journal checked(path, plan, shard, request.restart ? Afresh : Resume);
        }
        journals += " \\\n    " + pathWord(path);
    }
    const fs::path folder = fs::path(out) += ".slurm";
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw InputError({folder.string()}, "cannot be made: " + error.message());
    // Shards of an earlier sweep that still wait in the queue keep their own file.
    const fs::path file = folder / fmt::format("experiment-{}.toml", plan.identity());
    writeAtomically(file, sweep::experimentText(experiment));

    const SlurmSubmitter slurm(request, folder);
    const std::string program = sweep::shellWord(pathOfThisProgram());
    const std::string array = slurm.submit(
        "shard",
        fmt::format("--array=1-{} {} --cpus-per-task={}", shards, logFlag(folder, "shard-%a.log"),
                    request.threads),
        fmt::format(
            "exec {} sweep {} --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads {} --out {}{}\n",
            program, pathWord(file), shards, request.threads, pathWord(out),
            request.allowsCommands ? " --allow-command" : ""));
    std::cerr << fmt::format("Submitted {} as job array {}\n", counted(shards, "shard"), array);
    // After any end, so that a shard that died is named in the merge's log, where after a good end
    // alone the merge would wait for ever.
    const std::string merge = slurm.submit(
        "merge", fmt::format("--dependency=afterany:{} {}", array, logFlag(folder, "merge.log")),
        fmt::format("exec {} merge --out {}{}{}\n", program, pathWord(out),
                    outputs.runs ? " --runs-out " + pathWord(*outputs.runs) : "", journals));
    if (outputs.json) {
        std::cout << fmt::format(R"({{"shards": {}, "array_job": {}, "merge_job": {}}})", shards,
                                 array, merge)
                  << '\n';
    } else {
        std::cout << fmt::format("Job {} will merge job array {} into {}. Their logs go to {}.\n",
                                 merge, array, printable(out.string()), printable(folder.string()));
    }
}

} // namespace toroscope::cli
