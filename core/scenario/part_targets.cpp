#include "core/scenario/part_targets.h"

#include "core/base/input_error.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/machine/grid/grid.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/slots.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

constexpr std::size_t kMostTargetItems = 10'000;

bool isNameLetter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

/// Blanks and semicolons part the items of a list. So does a comma, unless it parts coordinates.
std::vector<std::string> targetItems(const Machine& machine, std::string_view target) {
    constexpr std::string_view kBlanks = " \t\n";
    const auto joins = [](char sign) {
        return std::string_view(",-=:").find(sign) != std::string_view::npos;
    };
    // On a machine with no sides, only a name such as "c5/1,2,3" or "ocs:x:1,2" has them.
    const auto hasCoordinates = [&](const std::string& item) {
        return machine.dims().size() > 1 || item.find_first_of("/:") != std::string::npos;
    };
    std::vector<std::string> items(1);
    bool inBrackets = false;
    for (std::size_t at = 0; at < target.size(); ++at) {
        const char sign = target[at];
        const bool blank = kBlanks.find(sign) != std::string_view::npos;
        const std::size_t next = std::min(target.find_first_not_of(kBlanks, at + 1), target.size());
        const char following = next < target.size() ? target[next] : ' ';
        const std::string& item = items.back();
        inBrackets = sign == '[' || (inBrackets && sign != ']');
        const bool parts = sign == ';' ||
                           (blank && !joins(following) && !item.empty() && !joins(item.back())) ||
                           (sign == ',' && (isNameLetter(following) || !hasCoordinates(item)));
        if (parts && !inBrackets) {
            // "1,024" is one number, and not nodes 1 and 24.
            if (following == '0' && !item.empty() && parseInteger(item) &&
                target.find_first_not_of("0123456789", next) > next + 1 && next + 1 < target.size())
                throw InputError(inQuotes(target) + " could be one number or a list; write "
                                                    "numbers with no thousands marks");
            items.emplace_back();
        } else if (!blank) {
            items.back() += sign;
        }
        if (blank) at = next - 1;
    }
    std::erase(items, "");
    if (items.size() > kMostTargetItems)
        throw InputError(fmt::format("a target lists at most {} names; use ranges",
                                     withCommas(kMostTargetItems)));
    if (items.empty()) items.emplace_back(target);
    return items;
}

struct CoordinateRange {
    int low = 0;
    int high = 0;
};
using UnitBox = std::vector<CoordinateRange>;

/// "3" or "2-4"
std::optional<CoordinateRange> coordinateRange(std::string_view text) {
    const auto ends = splitAtAny(text, "-");
    if (ends.empty() || ends.size() > 2 || std::ssize(ends) != std::ranges::count(text, '-') + 1 ||
        text.find_first_not_of("0123456789-") != std::string_view::npos)
        return std::nullopt;
    const auto low = parseInteger(ends.front());
    const auto high = parseInteger(ends.back());
    if (!low || !high || std::max(*low, *high) > 100 * kMaxUnits) return std::nullopt;
    if (*low > *high)
        throw InputError(
            fmt::format("the range {} runs backwards; write {}-{}", inQuotes(text), *high, *low));
    return CoordinateRange{static_cast<int>(*low), static_cast<int>(*high)};
}

UnitBox wholeBox(const Machine& machine) {
    UnitBox box;
    for (const int side : machine.dims())
        box.push_back({0, side - 1});
    return box;
}

/// For "z=2-4": the axis, and the range along it.
std::optional<std::pair<int, CoordinateRange>> planeRange(std::string_view name) {
    const std::size_t axis = kAxisNames.find(name.substr(0, 1));
    if (name.find('=') != 1 || axis == std::string_view::npos ||
        name.find('-') == std::string_view::npos)
        return std::nullopt;
    const auto range = coordinateRange(name.substr(2));
    if (!range) return std::nullopt;
    return std::pair(static_cast<int>(axis), *range);
}

/// For "z=2-4" or "0-3,0,0-7". The machine is asked for the far end, and refuses one that it lacks.
std::optional<UnitBox> boxNamed(const Machine& machine, std::string_view name) {
    UnitBox box = wholeBox(machine);
    if (const auto planes = planeRange(name)) {
        machine.unitsNamed(planeName(planes->first, planes->second.high));
        box.at(planes->first) = planes->second;
        return box;
    }
    const auto fields = splitAtAny(name, ",");
    if (name.find('-') == std::string_view::npos || fields.size() != box.size())
        return std::nullopt;
    Dims corner;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
        const auto range = coordinateRange(fields[axis]);
        if (!range) return std::nullopt;
        box[axis] = *range;
        corner.push_back(range->high);
    }
    machine.unitsNamed(dimsText(corner, ","));
    return box;
}

PartList unitsOfBox(const Machine& machine, const UnitBox& box) {
    Dims at(box.size());
    std::ranges::transform(box, at.begin(), &CoordinateRange::low);
    PartList units;
    for (std::size_t axis = 0; axis < box.size();) {
        units.add(machine.unitAt(at));
        for (axis = 0; axis < box.size() && ++at[axis] > box[axis].high; ++axis)
            at[axis] = box[axis].low;
    }
    return units;
}

PartList unitsOfHosts(const Machine& machine, const NodeMap& hosts, std::string_view list) {
    PartSet units = machine.noParts();
    for (const std::string& host : hostNames(list)) {
        const auto unit = hosts.unitOf(host);
        if (!unit) {
            const std::string_view namesake = hosts.namesakeOf(host);
            throw InputError(fmt::format(
                "this run has no host {}; {}", inQuotes(host),
                namesake.empty() ? "it knows those of its node-map, or with none those of its log"
                                 : "did you mean " + inQuotes(namesake) + '?'));
        }
        units.add(*unit);
    }
    return units.firstWords(machine.unitWords());
}

bool hasHosts(const NodeMap* hosts) {
    return hosts != nullptr && !hosts->empty();
}

PartList unitsOfItem(const Machine& machine, const NodeMap* hosts, const std::string& item) {
    const std::string name = lowerCase(item);
    if (name == "all") return machine.allParts().firstWords(machine.unitWords());
    if (const auto nodes = hasSlots(machine) ? coordinateRange(name) : std::nullopt) {
        if (nodes->high >= machine.hostCount())
            throw InputError(fmt::format("this machine has no node {}; its last is {}", nodes->high,
                                         machine.hostCount() - 1));
        const int size = machine.unitsPerHost();
        return unitsOfBox(machine, {{nodes->low * size, (nodes->high + 1) * size - 1}});
    }
    if (const auto box = boxNamed(machine, name)) return unitsOfBox(machine, *box);
    try {
        return machine.unitsNamed(item);
    } catch (const InputError& error) {
        if (namesItsHosts(machine)) throw;
        if (hasHosts(hosts) && (looksLikeHost(item) || hosts->unitOf(item)))
            return unitsOfHosts(machine, *hosts, item);
        if (!machine.groups().empty() || !looksLikeHost(item) ||
            item.find_first_of("0123456789") == std::string::npos)
            throw;
        throw InputError(error.cause() + ". Hosts have names only in a replay");
    }
}

PartList linksAround(const Machine& machine, const Grid& grid, const PartList& nodes) {
    PartSet links = machine.noParts();
    for (const PartId node : nodes.ids())
        for (const Hop& hop : grid.neighbours(node))
            links.add(grid.linkOf(hop));
    return links.firstWords(grid.partWords());
}

PartList linksOfItem(const Machine& machine, const NodeMap* hosts, const std::string& item) {
    // The machine says why, if it has no links that can fail.
    if (machine.linkCount() == 0 || !machine.linksCanFail()) return machine.linksNamed(item);
    const std::string name = lowerCase(item);
    if (name == "all") {
        const PartSet& all = machine.allParts();
        return all.firstWords(static_cast<int>(all.words().size()))
            .without(all.firstWords(machine.unitWords()));
    }
    const auto planes = planeRange(name);
    if (const Grid* grid = machine.grid();
        grid && (planes || (hasHosts(hosts) && looksLikeHost(item))))
        return linksAround(machine, *grid, unitsOfItem(machine, hosts, item));
    if (!planes) return machine.linksNamed(item);
    PartList links;
    for (int position = planes->second.high; position >= planes->second.low; --position)
        links.add(machine.linksNamed(planeName(planes->first, position)));
    return links;
}

PartList unitsOrSwitchesOfItem(const Machine& machine, const NodeMap* hosts,
                               const std::string& item) {
    PartList units = unitsOfItem(machine, hosts, item);
    if (!namesItsHosts(machine) || !machine.linksCanFail() ||
        machine.siteNameOf(units.last() / machine.unitsPerHost()) == item)
        return units;
    try {
        return machine.linksNamed(item);
    } catch (const InputError&) {
        return units;
    }
}

template <typename PartsOfItem>
PartList partsOfTarget(const Machine& machine, const NodeMap* hosts, std::string_view target,
                       const PartsOfItem& partsOf) {
    const std::vector<std::string> items = targetItems(machine, target);
    if (items.size() == 1) return partsOf(machine, hosts, items.front());
    PartSet parts = machine.noParts();
    for (const std::string& item : items)
        parts.add(partsOf(machine, hosts, item));
    return parts.firstWords(static_cast<int>(parts.words().size()));
}

} // namespace

PartList targetUnits(const Machine& machine, const NodeMap* hosts, std::string_view target) {
    return partsOfTarget(machine, hosts, target, unitsOfItem);
}

PartList targetUnitsOrSwitches(const Machine& machine, const NodeMap* hosts,
                               std::string_view target) {
    return partsOfTarget(machine, hosts, target, unitsOrSwitchesOfItem);
}

PartList targetLinks(const Machine& machine, const NodeMap* hosts, std::string_view target) {
    return partsOfTarget(machine, hosts, target, linksOfItem);
}

bool looksLikeHost(std::string_view target) {
    target = trimmed(target);
    return !target.empty() && isNameLetter(target.front()) && lowerCase(target) != "all" &&
           target.find_first_of(":=") == std::string_view::npos;
}

} // namespace toroscope
