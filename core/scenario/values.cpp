#include "core/scenario/values.h"

#include "core/base/node_list.h"
#include "core/base/table/dates.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/dated_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace toroscope {
namespace {

[[noreturn]] void refuseValue(std::string_view name, std::string_view text,
                              std::string_view cause) {
    throw InputError(fmt::format("{} {} {}", name, inQuotes(text), cause));
}

void checkValueRange(std::string_view name, std::string_view text, double value,
                     SettingRange range) {
    if (value < range.min || value > range.max)
        refuseValue(name, text,
                    fmt::format("is out of range: it must be from {:.10g} to {:.19g}", range.min,
                                range.max));
}

double numberFrom(std::string_view name, std::string_view text, SettingRange range,
                  std::string_view expected = "a number", std::string_view example = "1234.5") {
    const auto number = parseNumber(text);
    if (!number) {
        const bool hasComma = text.find(',') != std::string_view::npos;
        const std::string hint =
            hasComma ? fmt::format("; write it with no commas, as in {}", example) : "";
        refuseValue(name, text, fmt::format("is not {}{}", expected, hint));
    }
    checkValueRange(name, text, *number, range);
    return *number;
}

std::string choiceFrom(const Setting& setting, std::string_view text) {
    indexOfName(setting.name, text, setting.choices, &SettingChoice::name, LetterCase::Any);
    return lowerCase(text);
}

/// A command is shown to the user before it runs, so no part of it may be able to hide.
std::string lineFrom(std::string_view name, std::string_view text) {
    constexpr std::size_t kLongestLine = 1000;
    if (text.size() > kLongestLine)
        refuseValue(name, text, fmt::format("is longer than {} bytes", kLongestLine));
    // U+202A to U+202E and U+2066 to U+2069, which turn the direction of writing.
    const auto turns = [&](std::string_view lead, char first, char last) {
        for (char end = first; end <= last; ++end)
            if (text.find(std::string(lead) + end) != std::string_view::npos) return true;
        return false;
    };
    if (printable(text) != text || turns("\xE2\x80", '\xAA', '\xAE') ||
        turns("\xE2\x81", '\xA6', '\xA9'))
        refuseValue(name, text, "must be one line, with no control characters");
    return std::string(text);
}

std::string linkListText(const LinkEnds& links) {
    std::string text;
    for (const auto& [low, high] : links)
        text += fmt::format("{}{}-{}", text.empty() ? "" : ", ", low, high);
    return text;
}

std::string axisListText(AxisSet axes) {
    if (axes == kEveryAxis) return "all";
    std::string text;
    for (const int axis : SetBits(axes))
        text += axisName(axis);
    return text;
}

} // namespace

std::string standardText(const Setting& setting, std::string_view text) {
    const std::string_view name = setting.name;
    const std::string_view bare = trimmed(text);
    if (bare.empty()) throw InputError(fmt::format("{} needs a value", name));
    switch (setting.kind) {
    case SettingKind::Choice: return choiceFrom(setting, bare);
    case SettingKind::Integer: return std::to_string(integerFrom(name, bare, setting.range));
    case SettingKind::Number: return fmt::format("{}", numberFrom(name, bare, setting.range));
    case SettingKind::Seconds:
        if (takesDate(name) && !parseNumber(bare)) {
            if (const auto date = standardDate(name, bare)) return *date;
            return exactSeconds(
                secondsFrom(name, bare, setting.range,
                            "a number of seconds, or a date such as 2024-03-05 10:20"));
        }
        return exactSeconds(secondsFrom(name, bare, setting.range));
    case SettingKind::Dimensions: return dimsText(sidesFrom(name, bare));
    case SettingKind::Links: return linkListText(linksFrom(name, bare));
    case SettingKind::Axes: return axisListText(axesFrom(name, bare));
    case SettingKind::Scale:
        if (const auto scale = scaleFrom(setting, bare))
            return parseNumber(bare) ? fmt::format("{}", *scale)
                                     : fmt::format("{}", fmt::join(splitAtAny(bare, " \t/"), "/"));
        return "fit";
    case SettingKind::Text: return lineFrom(name, bare);
    case SettingKind::Path: break;
    }
    return std::string(text);
}

std::int64_t integerFrom(std::string_view name, std::string_view text, SettingRange range) {
    numberFrom(name, text, range, "a whole number", "1234");
    const auto integer = parseInteger(text);
    if (!integer) refuseValue(name, text, "is not a whole number");
    return *integer;
}

Time secondsFrom(std::string_view name, std::string_view text, SettingRange range,
                 std::string_view expected) {
    if (const auto span = parseSpan(trimmed(text), std::nullopt)) {
        checkValueRange(name, text, toSeconds(*span), range);
        return *span;
    }
    numberFrom(name, text, range, expected);
    return parseSeconds(text).value();
}

Dims sidesFrom(std::string_view name, std::string_view text) {
    constexpr std::string_view kTimes = "×";
    std::string plain = lowerCase(text);
    for (auto at = plain.find(kTimes); at != std::string::npos; at = plain.find(kTimes, at))
        plain.replace(at, kTimes.size(), "x");

    const auto refuse = [&] {
        refuseValue(name, text, "must be whole numbers from 1 up, joined by x, as in 4x4x2");
    };
    const auto pieces = splitAtAny(plain, "x");
    if (std::ssize(pieces) != std::ranges::count(plain, 'x') + 1) refuse();
    Dims sides;
    double volume = 1;
    for (const std::string_view piece : pieces) {
        const auto side = parseInteger(trimmed(piece));
        // A point may be a thousands mark: "1.000" is not 1.
        if (!side || *side < 1 || piece.find('.') != std::string_view::npos) refuse();
        volume *= static_cast<double>(*side);
        if (volume > std::numeric_limits<int>::max()) refuseValue(name, text, "is too large");
        sides.push_back(static_cast<int>(*side));
    }
    return sides;
}

AxisSet axesFrom(std::string_view name, std::string_view text) {
    const std::string letters = lowerCase(text);
    if (letters == "all") return kEveryAxis;
    AxisSet axes = 0;
    for (const char letter : letters)
        if (const auto axis = kAxisNames.find(letter); axis != std::string_view::npos)
            axes |= 1U << axis;
    if (axes == 0 || letters.find_first_not_of(std::string(kAxisNames) + ", ") != std::string::npos)
        refuseValue(name, text,
                    fmt::format("must be all, or some of the axes {}, as in xz; for none, use "
                                "grid-mesh",
                                fmt::join(kAxisNames, ", ")));
    return axes;
}

void appendPosition(Orders& orders, int axis, std::string_view text) {
    const auto position = integerFrom("position", text, {0, kMaxSide - 1});
    if ((orders[axis].set() >> position & 1) != 0)
        throw InputError(fmt::format("position {} is listed twice", position));
    orders[axis].append(static_cast<int>(position));
}

std::vector<PartId> nodesFrom(std::string_view name, std::string_view text) {
    // Elsewhere "3,0" is one node's coordinates, so here it must not pass for two nodes.
    const bool hasCoordinates = std::ranges::any_of(
        splitAtAny(text, " "), [](auto word) { return word.find(',') < word.size() - 1; });
    auto nodes = hasCoordinates ? std::nullopt : resourceNumbers(text);
    if (!nodes || nodes->empty())
        refuseValue(name, text, R"(must be nodes' numbers, as in [0, 1, 8] or "0-3 8")");
    return std::move(*nodes);
}

LinkEnds linksFrom(std::string_view name, std::string_view text) {
    LinkEnds links;
    // A flag may be given a TOML list as it stands.
    for (const std::string_view link : splitAtAny(text, ", \t[]\"'")) {
        const auto isSwitch = [](char digit) { return digit >= '0' && digit < '0' + kMaxSide; };
        if (link.size() != 3 || !isSwitch(link[0]) || link[1] != '-' || !isSwitch(link[2]))
            refuseValue(name, link,
                        fmt::format("is not a link: name two switches from 0 to {}, as in 0-2",
                                    kMaxSide - 1));
        if (link[0] == link[2]) refuseValue(name, link, "joins a switch to itself");
        links.emplace_back(std::min(link[0], link[2]) - '0', std::max(link[0], link[2]) - '0');
    }
    if (links.empty()) refuseValue(name, text, "names no link");
    return links;
}

std::optional<double> scaleFrom(const Setting& setting, std::string_view text) {
    if (lowerCase(text) == "fit") return std::nullopt;
    const auto slash = text.find('/');
    const auto above = parseNumber(trimmed(text.substr(0, slash)));
    const auto below =
        slash == std::string_view::npos ? 1.0 : parseNumber(trimmed(text.substr(slash + 1)));
    if (!above || !below || *below <= 0)
        refuseValue(setting.name, text, "is not a number, a fraction such as 1/4, or fit");
    checkValueRange(setting.name, text, *above / *below, setting.range);
    return *above / *below;
}

} // namespace toroscope
