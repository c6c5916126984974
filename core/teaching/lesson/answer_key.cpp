#include "core/teaching/lesson/answer_key.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/part_targets.h"
#include "core/teaching/lesson/arithmetic.h"
#include "core/teaching/lesson/scene_reader.h"

namespace toroscope {
namespace {

/// Every part's name has a digit, and no figure's has.
bool isListOfParts(std::string_view answer, QuestionKind kind) {
    const std::string_view text = trimmed(answer);
    return kind == QuestionKind::Click && !text.starts_with('{') &&
           text.find_first_of("0123456789") < text.find(' ');
}

Figure listedParts(std::string_view names, const Machine& machine) {
    std::vector<PartId> parts;
    for (const std::string_view name : splitAtAny(names, " \t\n")) {
        for (const PartId part : partsClickedAs(machine, name))
            parts.push_back(part);
    }
    Figure figure{.text = partNames(machine, parts), .parts = std::vector<std::string>()};
    for (const PartId part : parts)
        figure.parts->push_back(machine.partName(part));
    return figure;
}

} // namespace

std::vector<PartId> partsClickedAs(const Machine& machine, std::string_view name) {
    // Where parts are in groups, a hyphen may also be a range, a face or part of a host's name.
    if (!machine.groups().empty()) return targetUnitsOrSwitches(machine, nullptr, name).ids();
    const bool isLink = name.find('-') != std::string_view::npos;
    return (isLink ? machine.linksNamed(name) : machine.unitsNamed(name)).ids();
}

Figure readAnswerKey(const Passage& answer, QuestionKind kind, SceneReader& scene) {
    return blaming(answer.origin, [&] {
        Figure found = isListOfParts(answer.source, kind)
                           ? listedParts(answer.source, scene.shown().machine())
                           : scene.workOut(answer.source);
        if (kind == QuestionKind::Number && !found.number)
            throw InputError(inQuotes(answer.source) + " is not a number");
        if (kind == QuestionKind::Click && (!found.parts || found.parts->empty()))
            throw InputError(inQuotes(answer.source) + " names no unit or link to click");
        return found;
    });
}

void checkAnswerKey(const Passage& answer, QuestionKind kind) {
    if (!isListOfParts(answer.source, kind))
        blaming(answer.origin, [&] { checkArithmetic(answer.source); });
}

} // namespace toroscope
