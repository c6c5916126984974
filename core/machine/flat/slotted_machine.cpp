#include "core/machine/flat/slotted_machine.h"

#include "core/base/input_error.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/host_numbers.h"
#include "core/machine/slots.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace toroscope {

SlottedMachine::SlottedMachine(const MachineKind& kind, int nodes, int slotsPerNode,
                               std::vector<std::string> siteNames)
    : Machine(kind, "flat", {checkedSlotCount(nodes, slotsPerNode)}, slotsPerNode),
      m_names(std::move(siteNames)) {
    const std::string stem = m_names.empty() ? "n" : "unnamed";
    m_names.resize(nodes);
    for (int host = 0; host < nodes; ++host)
        if (m_names[host].empty()) m_names[host] = stem + std::to_string(host);
    m_hosts = hostNumbersOf(m_names);
}

bool SlottedMachine::isBuiltLike(const Machine& other) const {
    return m_names == dynamic_cast<const SlottedMachine&>(other).m_names;
}

std::vector<PartGroup> SlottedMachine::groupsAround(PartId part) const {
    const int host = part / unitsPerHost();
    return {{"node", m_names[host], unitsOfHost(host)}};
}

std::string SlottedMachine::caption() const {
    return fmt::format("{} of {} slots, flat", countedAs(hostCount(), "node"), unitsPerHost());
}

std::string_view SlottedMachine::unitNoun() const {
    return kSlotNoun;
}

std::string SlottedMachine::partName(PartId part) const {
    return fmt::format("{}/{}", m_names[part / unitsPerHost()], part % unitsPerHost());
}

PartList SlottedMachine::unitsNamed(std::string_view target) const {
    PartSet units(unitWords());
    const auto refuse = [&](std::string_view name) {
        throw InputError(fmt::format("this machine has no node or slot {}; name a node from {} to "
                                     "{}, or one of its slots, as in {}",
                                     inQuotes(name), m_names.front(), m_names.back(),
                                     partName(unitsPerHost() - 1)));
    };
    for (const std::string& name : hostNames(spellingOf(target))) {
        const std::size_t slash = name.find('/');
        const auto host = hostNumberIn(m_hosts, m_names, name.substr(0, slash));
        if (!host) refuse(name);
        if (slash == std::string::npos) {
            units.add(unitsOfHost(*host));
            continue;
        }
        const std::int64_t slot = parseInteger(name.substr(slash + 1)).value_or(-1);
        if (slot < 0 || slot >= unitsPerHost()) refuse(name);
        units.add(*host * unitsPerHost() + static_cast<int>(slot));
    }
    if (units.empty()) refuse(target);
    return units.firstWords(unitWords());
}

nlohmann::ordered_json SlottedMachine::layoutJson() const {
    return {{"slots", unitsPerHost()}, {"hosts", m_names}};
}

std::string SlottedMachine::placeText(const Placement& placement) const {
    return slotsText(*this, placement.units());
}

} // namespace toroscope
