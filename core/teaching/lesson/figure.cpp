#include "core/teaching/lesson/figure.h"

#include "core/base/text.h"
#include "core/scenario/values.h"
#include "core/teaching/lesson/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace toroscope {

Figure Figure::whole(std::int64_t count) {
    return {withCommas(count), static_cast<double>(count)};
}

Figure Figure::tenths(double value) {
    const double rounded = std::round(value * 10) / 10;
    return {fmt::format("{}", rounded), rounded};
}

Figure Figure::word(std::string_view text) {
    return {std::string(text), parseNumber(text)};
}

FigureName FigureName::parse(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
    const std::vector<LessonWord> words = lessonWords(text);
    const auto refuse = [&] {
        throw InputError(inQuotes(text) + " is not a figure; write it as {links of A in torus at "
                                          "600}, with quotes round a name that has spaces");
    };
    if (words.size() % 2 == 0) refuse();
    FigureName name{words.front().text};
    for (std::size_t index = 1; index < words.size(); index += 2) {
        const LessonWord& keyword = words[index];
        const std::string& value = words[index + 1].text;
        if (keyword.is("of") && !name.of) {
            name.of = value;
        } else if (keyword.is("to") && !name.to) {
            name.to = value;
        } else if (keyword.is("in") && !name.branch) {
            name.branch = value;
        } else if (keyword.is("at") && !name.at) {
            name.at = value == "end" ? kNever : secondsFrom("at", value);
        } else {
            refuse();
        }
    }
    if (figureEntryFor(name).of == FigureOf::Setting) settingNamed(*name.of);
    return name;
}

std::string FigureEntry::form() const {
    constexpr std::array kTails{"",           " of JOB",    " of UNIT",    " of UNIT to UNIT",
                                " of KEY",    "",           " of KEY",     " of NETWORK",
                                " of DESIGN", " of METHOD", " of COMPUTER"};
    return std::string(name) + kTails[static_cast<int>(of)];
}

const FigureEntry& figureEntryFor(const FigureName& name) {
    std::vector<std::string_view> names;
    std::vector<std::string> forms;
    for (const FigureEntry& entry : figureTable()) {
        if (std::ranges::count(names, entry.name) == 0) names.push_back(entry.name);
        if (entry.name != name.figure) continue;
        if (name.of.has_value() == (entry.form() != entry.name) &&
            name.to.has_value() == (entry.of == FigureOf::TwoUnits))
            return entry;
        forms.push_back('{' + entry.form() + '}');
    }
    if (parseNumber(name.figure))
        throw InputError("braces hold a figure, such as {units}, or arithmetic after =, such as {= "
                         "2 * {units}}");
    if (forms.empty()) throw InputError(unknownName("figure", name.figure, names));
    throw InputError(fmt::format("write this figure as {}", fmt::join(forms, " or ")));
}

} // namespace toroscope
