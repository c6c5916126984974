#include "ui/model/part_words.h"

#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/policy/allocate/registry.h"
#include "ui/model/qt_text.h"

#include <algorithm>
#include <bit>

namespace toroscope {

QString unitTitle(const Machine& machine) {
    const QString noun = qText(machine.unitNoun());
    return noun.left(1).toUpper() + noun.mid(1);
}

// Parts of one sort are numbered together, and begin at a whole word.
std::vector<std::string_view> linkNounsOf(const Machine& machine) {
    std::vector<std::string_view> nouns;
    const auto& words = machine.allParts().words();
    for (int word = machine.unitWords(); word < std::ssize(words); ++word) {
        if (words[word] == 0) continue;
        const std::string_view noun = machine.partNoun(64 * word + std::countr_zero(words[word]));
        if (nouns.empty() || nouns.back() != noun) nouns.push_back(noun);
    }
    return nouns;
}

std::string linksWord(const Machine& machine) {
    std::string text;
    for (const std::string_view noun : linkNounsOf(machine))
        text += (text.empty() ? "" : " or ") + pluralOf(noun);
    return text;
}

std::string anyPartWord(const Machine& machine) {
    std::string text(machine.unitNoun());
    const std::vector<std::string_view> nouns = linkNounsOf(machine);
    for (const std::string_view noun : nouns)
        text.append(noun == nouns.back() ? " or " : ", ").append(noun);
    return text;
}

bool isSharedPart(const Machine& machine, PartId part) {
    return !machine.isUnit(part) &&
           (machine.sharesLinks() || machine.partNoun(part) == machine.switchNoun());
}

bool cutsSlices(const Machine& machine) {
    if (!machine.roundsNeeds() || machine.groups().empty()) return false;
    const RequestOrRefusal smallest = machine.requestFor({});
    const auto* request = std::get_if<Request>(&smallest);
    return request != nullptr && !request->shape.empty();
}

bool machineHas(const Machine& machine, std::string_view setting) {
    return std::ranges::any_of(machine.kind().networks, [&](const NetworkEntry& network) {
        return network.name == machine.network() &&
               std::ranges::count(splitAtAny(network.settings, " "), setting) > 0;
    });
}

} // namespace toroscope
