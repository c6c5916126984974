#include "core/studies/experiment/variation.h"

#include "core/base/text.h"
#include "core/scenario/dated_settings.h"
#include "core/scenario/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace toroscope::sweep {
namespace {

bool takesRanges(const Setting& setting) {
    using enum SettingKind;
    return setting.kind == Integer || setting.kind == Number || setting.kind == Seconds ||
           setting.kind == Scale;
}

std::vector<std::string> valuesOfRange(std::string_view text) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(fmt::format("the range {} {}", inQuotes(text), cause));
    };
    std::string colons(text);
    const auto dots = colons.find("..");
    if (dots != std::string::npos) colons.replace(dots, 2, ":");
    const auto pieces = splitAtAny(colons, ":");
    constexpr std::string_view kForms = "must be written as 1..8, 0.1..1:0.1 or 1..64:x2";
    if (pieces.size() < 2 || pieces.size() > 3 || text.find("...") != std::string_view::npos)
        refuse(kForms);
    std::string_view stepText = pieces.size() == 3 ? trimmed(pieces[2]) : "1";
    const bool multiplies = stepText.starts_with('x');
    if (multiplies) stepText.remove_prefix(1);
    const auto from = parseNumber(trimmed(pieces[0]));
    const auto to = parseNumber(trimmed(pieces[1]));
    const auto step = parseNumber(stepText);
    if (!from || !to || !step) refuse(kForms);
    if (*to < *from) refuse("must go upwards");
    if (multiplies && (*step <= 1 || *from <= 0)) refuse("must start above 0 and grow each step");
    if (*step <= 0) refuse("needs a step above 0");
    const double steps =
        multiplies ? std::log(*to / *from) / std::log(*step) : (*to - *from) / *step;
    // 0.1 is not exact in binary, and the end must not be lost for it.
    const double count = std::floor(steps + 1e-9) + 1;
    if (count > kMostPoints) refuse(fmt::format("has over {} values", withCommas(kMostPoints)));
    if (count == 1 && *to > *from)
        refuse("has a step that passes its end; write FROM..TO:STEP, as in 0.1..1:0.1");
    std::vector<std::string> values;
    values.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index)
        values.push_back(fmt::format("{:.15g}", multiplies ? *from * std::pow(*step, index)
                                                           : *from + *step * index));
    return values;
}

} // namespace

bool Variation::isNumeric() const {
    const Setting* varied = setting();
    return (varied == nullptr || takesRanges(*varied)) &&
           std::ranges::all_of(
               levels, [](const Level& level) { return parseNumber(level.name).has_value(); });
}

std::string Variation::spelled(std::string_view name) const {
    const Setting* varied = setting();
    return varied != nullptr ? standardText(*varied, trimmed(name)) : std::string(trimmed(name));
}

std::optional<std::size_t> Variation::find(std::string_view name) const {
    const auto found = std::ranges::find(levels, spelled(name), &Level::name);
    if (found == levels.end()) return std::nullopt;
    return found - levels.begin();
}

std::size_t Variation::indexNamed(std::string_view name) const {
    const auto index = find(name);
    return index ? *index : indexOfName("value of " + key, name, levels, &Level::name);
}

void Variation::addValues(std::string_view text) {
    const bool isRange =
        takesRanges(settingNamed(key)) && !(takesDate(key) && standardDate(key, trimmed(text))) &&
        (text.find("..") != std::string_view::npos || text.find(':') != std::string_view::npos);
    for (const std::string& value :
         isRange ? valuesOfRange(text) : std::vector{std::string(text)}) {
        const std::string name = spelled(value);
        levels.push_back({name, {{key, name, origin}}});
    }
}

void Variation::addVariant(std::string_view name, std::vector<Override> settings) {
    if (setting() != nullptr)
        throw InputError(fmt::format("{} is a setting, so variants need another key", key));
    if (trimmed(name).empty()) throw InputError("a variant needs a name");
    for (Override& value : settings)
        value.text = blaming(value.origin,
                             [&] { return standardText(settingNamed(value.name), value.text); });
    // In one order however they were written, so that a sweep is known again from its file.
    std::ranges::sort(settings, {},
                      [](const Override& value) { return &settingNamed(value.name); });
    if (const auto twice = std::ranges::adjacent_find(settings, {}, &Override::name);
        twice != settings.end())
        throw InputError(fmt::format("variant {} sets {} twice", inQuotes(name), twice->name));
    levels.push_back({std::string(trimmed(name)), std::move(settings)});
}

Variation varySetting(std::string_view key, std::string_view values, const Origin& origin) {
    return blaming(origin, [&] {
        const bool keepsCommas = settingNamed(key).kind == SettingKind::Links ||
                                 values.find(';') != std::string_view::npos;
        Variation variation{std::string(key), {}, origin};
        for (const std::string_view value : splitAtAny(values, keepsCommas ? ";" : ","))
            if (!trimmed(value).empty()) variation.addValues(trimmed(value));
        if (variation.levels.empty()) throw InputError(fmt::format("{} needs values", key));
        return variation;
    });
}

std::string valuesText(const Variation& variation) {
    const bool hasCommas = std::ranges::any_of(variation.levels, [](const Level& level) {
        return level.name.find(',') != std::string::npos;
    });
    std::string text;
    for (const Level& level : variation.levels)
        text += (text.empty() ? "" : hasCommas ? "; " : ", ") + level.name;
    return hasCommas && variation.levels.size() == 1 ? text + ';' : text;
}

std::vector<Override> settingsFrom(std::string_view text, const Origin& origin) {
    std::vector<Override> settings;
    for (const std::string_view piece : splitAtAny(text, ";")) {
        if (trimmed(piece).empty()) continue;
        const auto [name, value] = splitAtEquals(piece, "network=grid-mesh; dims=32x32");
        settings.push_back({std::string(name), std::string(value), origin});
    }
    return settings;
}

std::string settingsText(const std::vector<Override>& settings) {
    std::string text;
    for (const Override& value : settings)
        text += fmt::format("{}{}={}", text.empty() ? "" : "; ", value.name, value.text);
    return text;
}

std::pair<std::string_view, std::string_view> splitAtEquals(std::string_view text,
                                                            std::string_view example) {
    const auto equals = text.find('=');
    if (equals == std::string_view::npos)
        throw InputError(
            fmt::format(R"({} has no "="; write it as in {})", inQuotes(trimmed(text)), example));
    return {trimmed(text.substr(0, equals)), trimmed(text.substr(equals + 1))};
}

} // namespace toroscope::sweep
