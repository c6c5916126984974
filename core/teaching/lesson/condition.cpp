#include "core/teaching/lesson/condition.h"

#include "core/base/text.h"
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
    FigureName left;
    ConditionSign sign;
    std::string value;
    std::optional<FigureName> right;
};

std::optional<ParsedCondition> parseCondition(std::string_view text) {
    text = trimmed(text);
    if (text == "always") return std::nullopt;
    const auto close = text.find('}');
    const auto rest = close == std::string_view::npos ? "" : trimmed(text.substr(close + 1));
    for (const ConditionSign& sign : kConditionSigns) {
        if (!text.starts_with('{') || !rest.starts_with(sign.sign)) continue;
        const auto value = trimmed(rest.substr(sign.sign.size()));
        if (value.empty() || value.starts_with('=')) break;
        return ParsedCondition{
            FigureName::parse(text.substr(0, close + 1)), sign, std::string(value),
            value.starts_with('{') ? std::optional(FigureName::parse(value)) : std::nullopt};
    }
    throw InputError(inQuotes(text) + " is not a condition; write it as {state of A} = running, "
                                      "with one of = != < <= > >=");
}

std::string figureInWords(const FigureName& name) {
    std::string words = name.figure;
    std::ranges::replace(words, '-', ' ');
    return words + (name.of ? " of " + *name.of : "") + (name.at == kNever ? " at the end" : "");
}

} // namespace

std::optional<std::string> shortfallOf(const Passage& condition, SceneReader& scene) {
    return blaming(condition.origin, [&]() -> std::optional<std::string> {
        const auto parsed = parseCondition(condition.source);
        if (!parsed) return std::nullopt;
        const ConditionSign& sign = parsed->sign;
        const Figure left = scene.read(parsed->left);
        const Figure right = parsed->right ? scene.read(*parsed->right)
                                           : Figure{parsed->value, parseNumber(parsed->value)};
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
        return fmt::format("{}: {}, where the goal is {}{}", figureInWords(parsed->left), left.text,
                           sign.words, right.text);
    });
}

void checkCondition(const Passage& condition) {
    blaming(condition.origin, [&] { parseCondition(condition.source); });
}

} // namespace toroscope
