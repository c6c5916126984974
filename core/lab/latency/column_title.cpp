#include "core/lab/latency/column_title.h"

#include "core/base/table/table_reader.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace toroscope::latency {
namespace {

constexpr std::array kSizeUnits{
    Unit{"bytes", 1, "b byte bytes nbytes octets"},
    Unit{"kB (1,000 bytes)", 1e3, "kb kbyte kbytes kilobyte kilobytes"},
    Unit{"KiB (1,024 bytes)", 0x1p10, "kib kibibytes"},
    Unit{"MB (1,000,000 bytes)", 1e6, "mb mbyte mbytes megabyte megabytes"},
    Unit{"MiB (1,048,576 bytes)", 0x1p20, "mib mebibytes"},
};

// The micro sign and the Greek letter differ, and old spreadsheets write the first as one byte,
// which reaches us as its code.
constexpr std::array kTimeUnits{
    Unit{"ns", 1e-3, "ns nsec nsecs nanosecond nanoseconds nanos"},
    Unit{"µs", 1,
         "us usec usecs microsecond microseconds microsec micros \u00B5s \u03BCs \u00B5sec "
         "\u03BCsec %xb5s"},
    Unit{"ms", 1e3, "ms msec msecs millisecond milliseconds millisec millis"},
    Unit{"s", 1e6, "s sec secs second seconds"},
};

using TitleWords = std::vector<std::string>;

/// "SizeKiB (approx.)" is "size", "kib" and "approx".
TitleWords wordsOfTitle(std::string_view title) {
    TitleWords words;
    for (std::string_view piece : splitAtAny(title, " \t\r\n_-()[]{}<>/,.:;#*=\"'")) {
        const auto startsWord = [&](std::size_t at) {
            return piece[at] >= 'A' && piece[at] <= 'Z' && piece[at - 1] >= 'a' &&
                   piece[at - 1] <= 'z';
        };
        // Not within the first letters, which would cut "KiB" in two.
        constexpr std::size_t kShortest = 3;
        for (std::size_t at = kShortest; at < piece.size(); ++at) {
            if (!startsWord(at)) continue;
            words.push_back(lowerCase(piece.substr(0, at)));
            piece.remove_prefix(at);
            at = kShortest - 1;
        }
        words.push_back(lowerCase(piece));
    }
    return words;
}

/// The code that stands for a byte, as in "gr%xf6%xdfe", is a letter and no figure.
bool hasDigit(std::string_view word) {
    constexpr std::size_t kCodeLength = 4;
    while (!word.empty() && (word.front() < '0' || word.front() > '9'))
        word.remove_prefix(word.starts_with("%x") ? std::min(kCodeLength, word.size()) : 1);
    return !word.empty();
}

std::ptrdiff_t countAmong(const TitleWords& words, std::string_view spellings) {
    const auto known = splitAtAny(spellings, " ");
    return std::ranges::count_if(
        words, [&](const std::string& word) { return std::ranges::count(known, word) > 0; });
}

std::vector<const Unit*> unitsAmong(const TitleWords& words, std::span<const Unit> units) {
    std::vector<const Unit*> named;
    for (const Unit& unit : units)
        if (countAmong(words, unit.spellings) > 0) named.push_back(&unit);
    return named;
}

} // namespace

std::span<const Unit> sizeUnits() {
    return kSizeUnits;
}

std::span<const Unit> timeUnits() {
    return kTimeUnits;
}

ColumnTitle understandTitle(std::string_view title) {
    const TitleWords words = wordsOfTitle(title);
    const auto has = [&](std::string_view spellings) { return countAmong(words, spellings) > 0; };
    const auto sizes = unitsAmong(words, kSizeUnits);
    const auto times = unitsAmong(words, kTimeUnits);
    if ((!sizes.empty() && !times.empty()) ||
        has("bandwidth throughput rate bw mbps gbps std stddev stdev sd deviation error err "
            "variance jitter"))
        return {};

    ColumnTitle meaning;
    const std::string key = titleKey(title);
    const auto says = [&](std::string_view part) { return key.find(part) != std::string::npos; };
    const bool isRound = says("roundtrip") || says("twoway") || has("rtt");
    const bool endsInHalf =
        title.find("/2") != std::string_view::npos || title.find("/ 2") != std::string_view::npos;
    const bool isHalved = isRound && (has("half") || (endsInHalf && has("2")));
    const bool isOneWay = says("oneway");
    // As in "1e-6 s", "K bytes" or "total of 1000 trips": the figures are not what they seem.
    const bool isScaled =
        has("total sum halved thousands k m u \u00B5 \u03BC kilo mega giga milli micro nano") ||
        std::ranges::any_of(words, [&](const auto& word) {
            return hasDigit(word) && !word.starts_with('p') && !(isHalved && word == "2");
        });

    constexpr std::string_view kSizeWords = "size sizes msgsize length len payload";
    meaning.isTime = !times.empty() || isRound || isOneWay || has("time times latency lat t");
    meaning.isSize = !meaning.isTime && (!sizes.empty() || has(kSizeWords));
    meaning.isTypical = has("mean avg average median p50");
    if (isScaled) return meaning;
    if (isHalved || isRound != isOneWay)
        meaning.trip = isHalved || isOneWay ? Trip::OneWay : Trip::RoundTrip;
    if (times.size() == 1) meaning.timeUnit = times.front();
    if (sizes.size() == 1) meaning.sizeUnit = sizes.front();
    // A bare size is in bytes by custom, but any other word may be a unit that we do not know.
    if (meaning.isSize && countAmong(words, kSizeWords) + countAmong(words, "message msg packet") ==
                              std::ssize(words))
        meaning.sizeUnit = &kSizeUnits.front();
    return meaning;
}

} // namespace toroscope::latency
