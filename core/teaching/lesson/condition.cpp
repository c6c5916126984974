#include "core/teaching/lesson/condition.h"

#include "core/base/text.h"
#include "core/teaching/lesson/arithmetic.h"
#include "core/teaching/lesson/scene_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

struct ConditionSign {
    std::string_view sign;
    std::string_view words;
    bool ifLess;
    bool ifEqual;
    bool ifMore;
};

// The longer signs first, since the shorter begin them.
constexpr std::array kConditionSigns{
    ConditionSign{"<=", "at most ", true, true, false},
    ConditionSign{">=", "at least ", false, true, true},
    ConditionSign{"!=", "anything but ", true, false, true},
    ConditionSign{"<", "less than ", true, false, false},
    ConditionSign{">", "more than ", false, false, true},
    ConditionSign{"=", "", false, true, false},
};

struct ParsedCondition {
    std::string_view left;
    ConditionSign sign;
    std::string_view right;
};

/// Outside braces, since a figure may name anything.
std::size_t findConditionSign(std::string_view text) {
    std::size_t at = text.find_first_of("{<>!=");
    while (at != std::string_view::npos && text[at] == '{')
        at = text.find_first_of("{<>!=", text.find('}', at));
    return std::min(at, text.size());
}

std::optional<ParsedCondition> parseCondition(std::string_view text) {
    text = trimmed(text);
    if (text == "always") return std::nullopt;
    const std::string_view left = text.substr(0, findConditionSign(text));
    const std::string_view rest = text.substr(left.size());
    for (const ConditionSign& sign : kConditionSigns) {
        if (left.empty() || !rest.starts_with(sign.sign)) continue;
        const auto right = trimmed(rest.substr(sign.sign.size()));
        if (right.empty() || right.starts_with('=')) break;
        checkArithmetic(left);
        if (right.find('{') != std::string_view::npos) checkArithmetic(right);
        return ParsedCondition{trimmed(left), sign, right};
    }
    throw InputError(inQuotes(text) + " is not a condition; write it as {state of A} = running, "
                                      "with one of = != < <= > >=");
}

/// With no figure in it, it may as well be a word, such as 2×2 or no-shape.
Figure rightSideOf(std::string_view text, const Figure& left, SceneReader& scene) {
    if (text.find('{') != std::string_view::npos) return scene.workOut(text);
    Figure word = Figure::word(text);
    if (word.number || !left.number || word.text == left.text) return word;
    try {
        return soleFigure(text) ? word : scene.workOut(text);
    } catch (const InputError&) {
        return word;
    }
}

std::string figureInWords(std::string_view arithmetic) {
    const auto name = soleFigure(arithmetic);
    if (!name) return "the result";
    if (name->figure == "state") return "job " + *name->of;
    std::string words = name->figure == "setting" ? "value" : name->figure;
    std::ranges::replace(words, '-', ' ');
    const bool isCount = words.ends_with('s');
    return (isCount ? "the number of " : "the ") + words + (name->of ? " of " + *name->of : "") +
           (name->to ? " to " + *name->to : "") + (name->at == kNever ? " at the end" : "");
}

} // namespace

std::optional<std::string> shortfallOf(const Passage& condition, SceneReader& scene) {
    return blaming(condition.origin, [&]() -> std::optional<std::string> {
        const auto parsed = parseCondition(condition.source);
        if (!parsed) return std::nullopt;
        const ConditionSign& sign = parsed->sign;
        const Figure left = scene.workOut(parsed->left);
        const Figure right = rightSideOf(parsed->right, left, scene);
        bool holds = left.text == right.text ? sign.ifEqual : sign.ifLess;
        if (left.number && right.number) {
            holds = *left.number < *right.number   ? sign.ifLess
                    : *left.number > *right.number ? sign.ifMore
                                                   : sign.ifEqual;
        } else if (sign.ifLess != sign.ifMore) {
            throw InputError(fmt::format("{} compares numbers, and {} is not one", sign.sign,
                                         inQuotes(left.number ? right.text : left.text)));
        }
        if (holds) return std::nullopt;
        return fmt::format("{} is {}. It must be {}{}", figureInWords(parsed->left), left.text,
                           sign.words, right.text);
    });
}

void checkCondition(const Passage& condition) {
    blaming(condition.origin, [&] { parseCondition(condition.source); });
}

} // namespace toroscope
