#include "core/studies/experiment/journal_sets.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::sweep {
namespace {

/// The count in "F.csv.shard-2-of-4.journal", or 0 for a name that is no shard's.
std::int64_t shardCountInName(const std::filesystem::path& journal) {
    const std::string ending = journal.stem().extension().string();
    const auto words = splitAtAny(ending, "-");
    const bool isShard = words.size() == 4 && words[0] == ".shard" && words[2] == "of";
    return isShard ? parseInteger(words[3]).value_or(0) : 0;
}

std::filesystem::path outOfJournal(const std::filesystem::path& journal) {
    const std::filesystem::path name = journal.stem();
    return journal.parent_path() / (shardCountInName(journal) > 0 ? name.stem() : name);
}

/// By their count of shards.
std::map<std::int64_t, Paths> journalSetsOf(const std::filesystem::path& out) {
    std::map<std::int64_t, Paths> sets;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(
             out.has_parent_path() ? out.parent_path() : ".", missing))
        if (const auto name = entry.path().filename();
            isJournal(name) && outOfJournal(name) == out.filename())
            sets[shardCountInName(name)].push_back(out.parent_path() / name);
    for (auto& [count, set] : sets)
        std::ranges::sort(set);
    return sets;
}

/// None for a file that is no journal, or that a shard beside us has just discarded.
std::optional<JournalContents> journalIfAny(const std::filesystem::path& path) {
    try {
        return readJournal(path);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

struct KnownJournal {
    std::filesystem::path path;
    std::string identity;
};

/// Merging finds any journal in a set that disagrees with the rest, so one can speak for them.
std::optional<KnownJournal> firstKnownOf(const Paths& set) {
    for (const std::filesystem::path& path : set)
        if (const auto contents = journalIfAny(path); contents && contents->heading)
            return KnownJournal{path, contents->heading->identity};
    return std::nullopt;
}

std::filesystem::file_time_type lastWorkOn(const Paths& set) {
    auto last = std::filesystem::file_time_type::min();
    std::error_code missing;
    for (const std::filesystem::path& path : set)
        last = std::max(last, last_write_time(path, missing));
    return last;
}

} // namespace

bool isJournal(const std::filesystem::path& path) {
    return path.extension() == ".journal";
}

Paths allJournalsOf(const std::filesystem::path& out) {
    Paths all;
    for (const auto& [count, set] : journalSetsOf(out))
        appendPaths(all, set);
    return all;
}

Paths journalsOf(const std::filesystem::path& out) {
    const auto sets = journalSetsOf(out);
    if (sets.size() < 2) return sets.empty() ? Paths() : sets.begin()->second;
    std::optional<KnownJournal> first;
    for (const auto& [count, set] : sets) {
        const auto known = firstKnownOf(set);
        if (!first) first = known;
        if (known && known->identity != first->identity)
            throw InputError({out.string()},
                             fmt::format("the journals of two sweeps lie beside it, {} and {}; "
                                         "name the journal that you mean, or delete the other",
                                         printable(first->path.filename().string()),
                                         printable(known->path.filename().string())));
    }
    return std::ranges::max_element(sets, {},
                                    [](const auto& set) { return lastWorkOn(set.second); })
        ->second;
}

Paths journalsWith(const std::filesystem::path& journal) {
    std::error_code missing;
    if (shardCountInName(journal) == 0 || !exists(journal, missing)) return {journal};
    return journalSetsOf(outOfJournal(journal))[shardCountInName(journal)];
}

void refuseOtherSweeps(const std::filesystem::path& out, const std::string& identity,
                       const std::filesystem::path& own) {
    for (const auto& [count, set] : journalSetsOf(out)) {
        if (!own.empty() && count == shardCountInName(own)) continue;
        if (const auto known = firstKnownOf(set); known && known->identity != identity)
            throw OtherSweepError({known->path.string()}, std::string(kAnotherSweep));
    }
}

void discardOtherSets(const std::filesystem::path& out, const std::filesystem::path& own) {
    for (const auto& [count, set] : journalSetsOf(out)) {
        if (count == shardCountInName(own)) continue;
        for (const std::filesystem::path& path : set) {
            if (!journalIfAny(path)) continue;
            // Refuses the journal of a sweep that still runs. Shards would refuse each other.
            if (shardCountInName(own) == 0) const AppendFile unused(path);
            if (std::error_code error; !remove(path, error) && error)
                throw InputError({path.string()}, "cannot be discarded: " + error.message());
        }
    }
}

} // namespace toroscope::sweep
