#include "core/experiment/merge.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace toroscope::sweep {
namespace {

/// Shards may keep the same log in different places, but must agree on all that shapes the rows.
std::string rowRecipeOf(Experiment experiment) {
    experiment.title = experiment.description = experiment.logAdvice = experiment.against = "";
    experiment.logX = experiment.logY = false;
    experiment.published.clear();
    return experimentText(experiment, [](const std::filesystem::path&) { return "log"; });
}

void requireEveryShard(const std::map<int, std::filesystem::path>& found, int count) {
    std::vector<Shard> missing;
    for (int number = 1; number <= count; ++number)
        if (!found.contains(number)) missing.push_back({number, count});
    if (!missing.empty())
        throw InputError(fmt::format("{} {} missing", firstFew(missing, std::mem_fn(&Shard::text)),
                                     missing.size() == 1 ? "is" : "are")
                             .insert(0, missing.size() == 1 ? "shard " : "shards "));
}

void requireEveryRun(const Results& results, const std::map<int, std::filesystem::path>& found) {
    const Experiment& experiment = results.experiment();
    for (std::size_t point = 0; point < experiment.pointCount(); ++point) {
        if (results.isSettled(point)) continue;
        const auto lacking = static_cast<int>(results.runsOf(point).size());
        for (const auto& [number, path] : found)
            if (const Shard shard{number, static_cast<int>(found.size())};
                shard.owns(experiment, point, lacking))
                throw InputError({path.string()},
                                 fmt::format("shard {} is unfinished: it lacks run {} of {}; run "
                                             "it again to resume",
                                             shard.text(), lacking + 1,
                                             experiment.pointName(point)));
    }
}

} // namespace

std::vector<std::filesystem::path> journalsOf(const std::filesystem::path& out) {
    namespace fs = std::filesystem;
    std::vector<fs::path> paths;
    std::error_code missing;
    const std::string start = out.filename().string() + ".shard-";
    for (const auto& entry :
         fs::directory_iterator(out.has_parent_path() ? out.parent_path() : ".", missing))
        if (entry.path().filename().string().starts_with(start) && isJournal(entry.path()))
            paths.push_back(out.parent_path() / entry.path().filename());
    std::ranges::sort(paths);
    if (const fs::path whole = journalBeside(out, {}); paths.empty() && fs::exists(whole, missing))
        paths.push_back(whole);
    return paths;
}

bool isJournal(const std::filesystem::path& path) {
    return path.extension() == ".journal";
}

std::vector<std::filesystem::path> journalsWith(const std::filesystem::path& journal) {
    const std::filesystem::path name = journal.stem();
    if (!name.extension().string().starts_with(".shard-")) return {journal};
    return journalsOf(journal.parent_path() / name.stem());
}

Results mergeJournals(std::span<const std::filesystem::path> paths) {
    std::optional<Results> results;
    JournalHeading first;
    std::string recipe;
    std::map<int, std::filesystem::path> found;
    for (const std::filesystem::path& path : paths) {
        const auto refuse = [&](const std::string& cause) {
            throw InputError({path.string()}, cause);
        };
        const JournalContents contents = readJournal(path);
        if (!contents.heading) refuse("the journal is empty; run its shard again");
        const JournalHeading& heading = *contents.heading;
        const auto experiment = std::make_shared<const Experiment>(
            parseExperiment(heading.experiment, path.string() + ", its experiment"));
        if (!results) {
            results.emplace(experiment);
            first = heading;
            recipe = rowRecipeOf(*experiment);
        }
        const std::string firstName = printable(paths.front().string());
        if (heading.identity != first.identity || rowRecipeOf(*experiment) != recipe)
            refuse("this is a shard of another sweep than " + firstName);
        if (heading.shard.count != first.shard.count)
            refuse(fmt::format("this is one of {} shards, but {} is one of {}", heading.shard.count,
                               firstName, first.shard.count));
        if (const auto [twin, isNew] = found.emplace(heading.shard.number, path); !isNew)
            refuse(fmt::format("shard {} was already given, as {}", heading.shard.text(),
                               printable(twin->second.string())));
        for (const RunRecordPtr& run : contents.runs)
            if (run->point < experiment->pointCount()) results->add(run);
    }
    if (!results) throw InputError("there is no journal to merge");
    requireEveryShard(found, first.shard.count);
    requireEveryRun(*results, found);
    return std::move(*results);
}

} // namespace toroscope::sweep
