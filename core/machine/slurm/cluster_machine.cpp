#include "core/machine/slurm/cluster_machine.h"

#include "core/base/input_error.h"
#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/host_numbers.h"
#include "core/machine/slots.h"
#include "core/machine/slurm/switch_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace toroscope {
namespace {

using NumbersByName = std::unordered_map<std::string, int>;

template <typename Items, typename NameOf>
NumbersByName numbersByName(const Items& items, NameOf nameOf) {
    NumbersByName numbers;
    for (int index = 0; index < std::ssize(items); ++index) {
        const std::string& name = std::invoke(nameOf, items[index]);
        numbers.try_emplace(lowerCase(name), index);
        numbers[name] = index;
    }
    return numbers;
}

std::optional<int> numberNamed(const NumbersByName& numbers, std::string_view name) {
    auto found = numbers.find(std::string(name));
    if (found == numbers.end()) found = numbers.find(lowerCase(name));
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

/// "a", or "a to z".
std::string firstToLast(const std::string& first, const std::string& last) {
    return first == last ? first : first + " to " + last;
}

} // namespace

ClusterMachine::ClusterMachine(const MachineKind& kind, Cluster cluster, int unitsPerHost,
                               int segment)
    : Machine(kind, "slurm", {checkedSlotCount(std::ssize(cluster.hosts), unitsPerHost)},
              unitsPerHost),
      m_cluster(std::move(cluster)), m_segment(segment), m_groupOfHost(hostCount(), -1),
      m_hostNumbers(hostNumbersOf(m_cluster.hosts)),
      m_switchNumbers(numbersByName(m_cluster.switches, &TreeSwitch::name)) {
    std::vector<PartId> switches(m_cluster.switches.size());
    std::iota(switches.begin(), switches.end(), partOfSwitch(0));
    addLinks(unitWords() + static_cast<int>(switches.size() + 63) / 64, switches);

    for (const TreeSwitch& each : m_cluster.switches)
        addGroup("leaf", each.name, each.hosts.ids());
    for (const NodeBlock& block : m_cluster.blocks)
        addGroup("block", block.name, block.hosts.ids());
    for (const NodeRing& ring : m_cluster.rings)
        addGroup("ring", ring.name, ring.hosts);
    std::set<int> volumes;
    for (const NodeTorus& torus : m_cluster.tori) {
        addGroup("torus", torus.name, torus.cells);
        for (const TorusPlacement& placement : torus.placements)
            volumes.insert(placement.volume());
    }
    m_volumes.assign(volumes.begin(), volumes.end());
    m_groupNumbers = numbersByName(m_groups, &PartGroup::name);
}

void ClusterMachine::addGroup(std::string_view noun, const std::string& name,
                              const std::vector<int>& hosts) {
    PartList own;
    for (const int host : hosts) {
        if (host == NodeTorus::kNoHost || m_groupOfHost[host] >= 0) continue;
        m_groupOfHost[host] = static_cast<int>(m_groups.size());
        own.add(host);
    }
    if (!own.empty()) m_groups.push_back({noun, name, unitsOfHosts(own)});
}

bool ClusterMachine::isBuiltLike(const Machine& other) const {
    return m_segment == asCluster(other).m_segment && m_cluster == asCluster(other).m_cluster;
}

std::optional<int> ClusterMachine::hostNamed(std::string_view name) const {
    return hostNumberIn(m_hostNumbers, m_cluster.hosts, name);
}

PartList ClusterMachine::unitsOfHosts(const PartList& hosts) const {
    if (unitsPerHost() == 1) return hosts;
    PartList units;
    for (const int host : hosts.ids())
        units.add(unitsOfHost(host));
    return units;
}

int ClusterMachine::spanOf(const Placement& placement) const {
    if (m_groups.empty()) return 0;
    std::vector<int> met;
    for (const PartId unit : placement.units())
        if (const int group = m_groupOfHost[unit / unitsPerHost()];
            met.empty() || met.back() != group)
            met.push_back(group);
    std::ranges::sort(met);
    return static_cast<int>(std::ranges::unique(met).begin() - met.begin());
}

std::vector<PartGroup> ClusterMachine::groupsAround(PartId part) const {
    // A fat-tree has hundreds of switches above each node.
    constexpr std::size_t kMostSwitches = 12;
    if (!isUnit(part)) return {};
    const int host = part / unitsPerHost();
    std::vector<PartGroup> around;
    if (unitsPerHost() > 1) around.push_back({"node", m_cluster.hosts[host], unitsOfHost(host)});
    if (m_cluster.switches.empty() && !m_groups.empty())
        around.push_back(m_groups[m_groupOfHost[host]]);
    for (const int index : switchesOverHost(m_cluster, host)) {
        if (around.size() == kMostSwitches) break;
        const TreeSwitch& over = m_cluster.switches[index];
        around.push_back({over.level == 0 ? "leaf" : "switch", over.name,
                          unitsOfHosts(hostsUnderSwitch(m_cluster, index))});
    }
    return around;
}

std::string ClusterMachine::caption() const {
    std::string text = "Slurm cluster of " + countedAs(hostCount(), "node");
    if (unitsPerHost() > 1) text += fmt::format(" of {} slots", unitsPerHost());
    if (m_groups.empty()) return text + ", flat";
    return fmt::format("{} {} {}", text, m_cluster.switches.empty() ? "in" : "on",
                       countedAs(std::ssize(m_groups), m_groups.front().noun));
}

std::string ClusterMachine::partName(PartId part) const {
    if (!isUnit(part)) return m_cluster.switches[switchOfPart(part)].name;
    const std::string& host = m_cluster.hosts[part / unitsPerHost()];
    return unitsPerHost() == 1 ? host : fmt::format("{}/{}", host, part % unitsPerHost());
}

std::optional<PartList> ClusterMachine::unitsCalled(const std::string& name) const {
    if (const auto host = hostNamed(name)) return unitsOfHost(*host);
    if (const auto index = numberNamed(m_switchNumbers, name))
        return unitsOfHosts(hostsUnderSwitch(m_cluster, *index));
    if (const auto group = numberNamed(m_groupNumbers, name)) return m_groups[*group].parts;
    if (const std::size_t slash = name.find('/'); slash != std::string::npos) {
        const auto host = hostNamed(name.substr(0, slash));
        const std::int64_t slot = parseInteger(name.substr(slash + 1)).value_or(-1);
        if (!host || slot < 0 || slot >= unitsPerHost()) return std::nullopt;
        PartList unit;
        unit.add(*host * unitsPerHost() + static_cast<int>(slot));
        return unit;
    }
    if (PartList numbered = unitSpelt(name); !numbered.empty()) return numbered;
    if (std::ranges::count(m_cluster.blocks, name, &NodeBlock::name) > 0) return PartList{};
    return std::nullopt;
}

PartList ClusterMachine::unitsNamed(std::string_view target) const {
    PartSet units(unitWords());
    for (const std::string& name : hostNames(target)) {
        const auto named = unitsCalled(name);
        if (named) {
            units.add(*named);
            continue;
        }
        std::string cause =
            fmt::format("the topology has no host {}; its hosts are {}", inQuotes(name),
                        firstToLast(m_cluster.hosts.front(), m_cluster.hosts.back()));
        if (!m_groups.empty())
            cause += fmt::format(", and its {} {}", pluralOf(m_groups.front().noun),
                                 firstToLast(m_groups.front().name, m_groups.back().name));
        throw InputError(cause);
    }
    if (units.empty()) throw InputError(inQuotes(target) + " has no nodes");
    return units.firstWords(unitWords());
}

PartList ClusterMachine::linksNamed(std::string_view target) const {
    if (m_cluster.switches.empty())
        throw InputError(
            fmt::format("a {} topology has no links or switches that fail; use fail-unit",
                        kTopologyPluginNames.at(static_cast<std::size_t>(m_cluster.plugin))));
    std::vector<std::string> names = hostNames(target);
    if (names.empty()) names.emplace_back(target);
    PartList switches;
    for (const std::string& name : names) {
        const auto index = numberNamed(m_switchNumbers, name);
        if (!index)
            throw InputError(fmt::format(
                "the topology has no switch {}; {}", inQuotes(name),
                hostNamed(name)
                    ? "that is a host, so use fail-unit"
                    : "it has " + firstFew(m_cluster.switches, std::mem_fn(&TreeSwitch::name))));
        switches.add(partOfSwitch(*index));
    }
    return switches;
}

std::optional<std::string> ClusterMachine::whyNoSegmentOf(int hosts) const {
    constexpr std::size_t kMostListed = 12;
    if (m_cluster.plugin == TopologyPlugin::Torus3d) {
        if (std::ranges::binary_search(m_volumes, hosts)) return std::nullopt;
        if (m_volumes.empty()) return "the tori list no placements";
        return "the tori list placements only of " +
               firstFew(m_volumes, [](int volume) { return std::to_string(volume); }, kMostListed);
    }
    int most = 0;
    for (const NodeRing& ring : m_cluster.rings)
        most = std::max(most, static_cast<int>(ring.hosts.size()));
    for (const SwitchFabric& fabric : m_cluster.fabrics)
        most = std::max(most, fabric.hosts.count());
    if (most == 0 || hosts <= most) return std::nullopt;
    return m_cluster.rings.empty() ? fmt::format("no switch has more than {} below it", most)
                                   : fmt::format("no ring has more than {}", most);
}

RequestOrRefusal ClusterMachine::requestFor(const Need& need) const {
    RequestOrRefusal answer = slotsFor(*this, need);
    auto* request = std::get_if<Request>(&answer);
    if (request == nullptr) return answer;
    const int asked = request->hosts();
    int segment = need.segment;
    if (segment > 0 && asked % segment != 0)
        return fmt::format("needs {}, which is not a multiple of its segment of {}",
                           countedAs(asked, "node"), segment);
    if (segment == 0 && m_segment > 0 && asked > m_segment) segment = m_segment;
    if (segment == 0) {
        const auto listed = std::ranges::lower_bound(m_volumes, asked);
        segment = listed != m_volumes.end() ? *listed : asked;
    }
    const int segments = (asked + segment - 1) / segment;
    const std::string needs = "needs " +
                              (segments > 1 ? countedAs(segments, "segment") + " of " : "") +
                              countedAs(segment, "node");
    if (const auto cause = whyNoSegmentOf(segment)) return needs + "; " + *cause;
    if (segments * segment > hostCount())
        return fmt::format("{}; the machine has {}", needs, countedAs(hostCount(), "node"));
    if (!m_cluster.rings.empty() && segments > std::ssize(m_cluster.rings))
        return fmt::format("{}, each on another ring; the machine has {}", needs,
                           countedAs(std::ssize(m_cluster.rings), "ring"));
    request->units = request->units / asked * segments * segment;
    request->segment = segments > 1 ? segment : 0;
    return answer;
}

std::string ClusterMachine::placeText(const Placement& placement) const {
    constexpr std::size_t kLongestList = 100;
    const std::vector<int> hosts = hostsUnder(*this, placement.units());
    std::vector<std::string_view> names;
    names.reserve(hosts.size());
    for (const int host : hosts)
        names.push_back(siteNameOf(host));
    std::string text = hostListText(names);
    while (text.size() > kLongestList && names.size() > 1) {
        names.resize(names.size() * 3 / 4);
        text = hostListText(names);
    }
    if (names.size() < hosts.size())
        text += fmt::format(" and {} more", withCommas(std::ssize(hosts) - std::ssize(names)));
    if (placement.unitCount == std::ssize(hosts) * unitsPerHost()) return text;
    return fmt::format("{} of {}", countedAs(placement.unitCount, unitNoun()), text);
}

PartList ClusterMachine::cutOffBy(const PartSet& down) const {
    const auto switchWords = std::span(down.words()).subspan(unitWords());
    if (std::ranges::all_of(switchWords, std::logical_not{})) return {};
    return unitsOfHosts(
        hostsCutOff(m_cluster, [&](int index) { return down.contains(partOfSwitch(index)); }));
}

} // namespace toroscope
