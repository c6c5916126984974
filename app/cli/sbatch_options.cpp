#include "app/cli/sbatch_options.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>

namespace toroscope::cli {
namespace {

enum class SbatchUse : std::uint8_t { Shards, ShardLogs, Array, Clusters, Wait, Dropped, Refused };

struct SbatchRule {
    std::string_view name;
    std::size_t fewestLetters; ///< sbatch takes any start of a name that is no other's
    char letter;
    bool takesValue;
    SbatchUse use;
};

/// Every other option goes to both jobs.
constexpr std::array<SbatchRule, 14> kSbatchRules{{
    // The merge waits for the shards, and so for whatever they wait for.
    {"dependency", 3, 'd', true, SbatchUse::Shards},
    {"hold", 2, 'H', false, SbatchUse::Shards},
    {"output", 2, 'o', true, SbatchUse::ShardLogs},
    {"error", 2, 'e', true, SbatchUse::ShardLogs},
    {"array", 2, 'a', true, SbatchUse::Array},
    {"clusters", 7, 'M', true, SbatchUse::Clusters},
    {"wait", 4, 'W', false, SbatchUse::Wait},
    // We need the job's id, and print nothing else of what sbatch says.
    {"quiet", 2, 'Q', false, SbatchUse::Dropped},
    {"parsable", 4, 0, false, SbatchUse::Dropped},
    {"test-only", 2, 0, false, SbatchUse::Refused},
    {"wrap", 2, 0, true, SbatchUse::Refused},
    {"help", 2, 'h', false, SbatchUse::Refused},
    {"usage", 3, 0, false, SbatchUse::Refused},
    {"version", 4, 'V', false, SbatchUse::Refused},
}};

const SbatchRule* sbatchRuleFor(std::string_view word) {
    const auto found = std::ranges::find_if(kSbatchRules, [&](const SbatchRule& rule) {
        if (!word.starts_with("--"))
            return word.size() > 1 && word[0] == '-' && word[1] == rule.letter;
        const std::string_view name = word.substr(0, word.find('=')).substr(2);
        return name.size() >= rule.fewestLetters && rule.name.starts_with(name);
    });
    return found == kSbatchRules.end() ? nullptr : &*found;
}

std::string nextSbatchWord(std::deque<std::string>& words) {
    constexpr std::string_view kSwitches = "hHOQsvVW";
    std::string word = std::move(words.front());
    words.pop_front();
    // -vQ is -v and -Q.
    if (word.size() > 2 && word[0] == '-' && kSwitches.find(word[1]) != std::string_view::npos) {
        words.push_front('-' + word.substr(2));
        word.resize(2);
    }
    return word;
}

/// From "--array=1-4", "-a1-4", or the word that follows.
std::string sbatchValue(const std::string& word, std::deque<std::string>& words) {
    if (!word.starts_with("--") && word.size() > 2) return word.substr(2);
    if (const auto equals = word.find('='); equals != std::string::npos)
        return word.substr(equals + 1);
    if (words.empty()) throw InputError({"--sbatch"}, inQuotes(word) + " needs a value");
    return nextSbatchWord(words);
}

void readSbatchArray(std::string_view value, SbatchOptions& options) {
    const auto percent = value.find('%');
    const std::string_view range = value.substr(0, percent);
    const bool isLimited = percent != std::string_view::npos;
    options.tasks = range.starts_with("1-") ? parseInteger(range.substr(2)) : std::nullopt;
    options.atOnce = isLimited ? parseInteger(value.substr(percent + 1)) : std::nullopt;
    if ((!range.empty() && options.tasks < 1) || (isLimited && options.atOnce < 1))
        throw InputError({"--sbatch"},
                         fmt::format("the array {} is not the shards, which count from 1; give "
                                     "--shards N, and --sbatch=--array=%4 to run four at a time",
                                     inQuotes(value)));
}

} // namespace

SbatchOptions::SbatchOptions(std::span<const std::string> words) {
    for (std::deque<std::string> rest(words.begin(), words.end()); !rest.empty();) {
        const std::string word = nextSbatchWord(rest);
        const SbatchRule* rule = sbatchRuleFor(word);
        if (rule == nullptr) {
            shards.push_back(word);
            merge.push_back(word);
            continue;
        }
        const std::string value = rule->takesValue ? sbatchValue(word, rest) : "";
        const std::string whole =
            fmt::format("--{}{}{}", rule->name, rule->takesValue ? "=" : "", value);
        switch (rule->use) {
        case SbatchUse::ShardLogs: movesLogs = true; [[fallthrough]];
        case SbatchUse::Shards: shards.push_back(whole); break;
        case SbatchUse::Array: readSbatchArray(value, *this); break;
        case SbatchUse::Clusters:
            clusters = value;
            shards.push_back(whole);
            break;
        case SbatchUse::Wait:
            waits = true;
            merge.push_back(whole);
            break;
        case SbatchUse::Dropped: break;
        case SbatchUse::Refused:
            throw InputError(
                {"--sbatch"},
                fmt::format("with --{}, sbatch would not submit the sweep", rule->name));
        }
    }
}

} // namespace toroscope::cli
