#include "core/machine/slurm/cluster_builder.h"

#include "core/base/natural_order.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/slurm/switch_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

namespace toroscope {
namespace {

std::string xyzText(const Xyz& xyz) {
    return dimsText({xyz.begin(), xyz.end()});
}

/// No side is above kMostClusterHosts, so it cannot overflow.
std::int64_t cellsIn(const Xyz& sides) {
    return std::int64_t{sides[0]} * sides[1] * sides[2];
}

void requireWithin(const Xyz& sides, const NodeTorus& torus, std::string_view what,
                   const Origin& origin) {
    if (!std::ranges::equal(sides, torus.dims, std::less_equal{}))
        throw InputError(origin,
                         fmt::format("a {} of {} does not fit torus {}, which is {}", what,
                                     xyzText(sides), inQuotes(torus.name), xyzText(torus.dims)));
}

bool suitsHostName(char letter) {
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter >= '0' && letter <= '9') ||
           std::string_view("-_.+:@").find(letter) != std::string_view::npos;
}

PartList asNumberSet(std::vector<int> numbers) {
    std::ranges::sort(numbers);
    PartList set;
    for (const int number : numbers)
        set.add(number);
    return set;
}

/// "line 3", with its file if that is not the one at hand.
std::string placeSeenFrom(const Origin& here, const Origin& there) {
    return fmt::format("line {}{}", there.line,
                       there.source == here.source ? "" : " of " + printable(there.source));
}

} // namespace

void TopologyBudget::spend(std::int64_t items, const Origin& origin) {
    constexpr std::int64_t kMostItems = 1'000'000;
    m_spent += items;
    if (m_spent > kMostItems)
        throw InputError(origin, fmt::format("with its ranges and aliases written out, the "
                                             "topology has more than {} items",
                                             withCommas(kMostItems)));
}

std::vector<std::string> TopologyBudget::expand(std::string_view list, const Origin& origin) {
    return blaming(origin, [&] {
        const auto count = static_cast<std::int64_t>(hostNameCount(list));
        if (count > kMostClusterHosts)
            throw InputError(fmt::format("the list {} has {} names, and the limit is {}",
                                         inQuotes(list), withCommas(count),
                                         withCommas(kMostClusterHosts)));
        spend(count, origin);
        return hostNames(list);
    });
}

ClusterBuilder::ClusterBuilder(TopologyPlugin plugin, Origin origin, TopologyBudget& budget)
    : m_cluster{.plugin = plugin}, m_origin(std::move(origin)), m_budget(budget) {}

std::string_view ClusterBuilder::noun() const {
    constexpr std::array<std::string_view, 5> kNouns{"node", "switch", "block", "ring", "torus"};
    return kNouns.at(static_cast<std::size_t>(m_cluster.plugin));
}

ClusterBuilder::Entry& ClusterBuilder::addEntry(std::string name, const Origin& origin) {
    constexpr std::size_t kLongestName = 255;
    if (name.empty()) throw InputError(origin, fmt::format("the {} has no name", noun()));
    if (name.size() > kLongestName || name != printable(name) ||
        name.find_first_of("[],=") != std::string::npos)
        throw InputError(origin,
                         fmt::format("{} is not the name of one {}", inQuotes(name), noun()));
    if (std::ssize(m_entries) == kMostClusterEntries)
        throw InputError(origin, fmt::format("a topology has at most {}",
                                             countedAs(kMostClusterEntries, noun())));
    const auto [known, isNew] = m_entryNumbers.try_emplace(name, std::ssize(m_entries));
    if (!isNew)
        throw InputError(origin,
                         fmt::format("there is already a {} {}, on {}", noun(), inQuotes(name),
                                     placeSeenFrom(origin, m_entries[known->second].origin)));
    return m_entries.emplace_back(Entry{std::move(name), origin});
}

int ClusterBuilder::numberOf(const std::string& host, const Origin& origin) {
    const auto [known, isNew] = m_hostNumbers.try_emplace(host, std::ssize(m_cluster.hosts));
    if (!isNew) return known->second;
    if (!std::ranges::all_of(host, suitsHostName))
        throw InputError(origin, fmt::format("{} is not a host's name; use letters, digits, \"-\", "
                                             "\"_\" and \".\", with commas between names",
                                             inQuotes(host)));
    if (known->second == kMostClusterHosts)
        throw InputError(
            origin, fmt::format("a cluster has at most {} nodes", withCommas(kMostClusterHosts)));
    m_cluster.hosts.push_back(host);
    m_entryOfHost.push_back(-1);
    return known->second;
}

void ClusterBuilder::addHosts(const ListedNames& nodes) {
    const TopologyPlugin plugin = m_cluster.plugin;
    const bool isInOrder = plugin == TopologyPlugin::Ring || plugin == TopologyPlugin::Torus3d;
    const int entry = static_cast<int>(m_entries.size()) - 1;
    for (const std::string& name : m_budget.expand(nodes.text, nodes.origin)) {
        const int host = numberOf(name, nodes.origin);
        const int earlier = std::exchange(m_entryOfHost[host], entry);
        if (earlier == entry && !isInOrder) continue;
        if (earlier >= 0 && plugin != TopologyPlugin::Tree)
            throw InputError(nodes.origin,
                             fmt::format("node {} is already in {} {}, on {}", inQuotes(name),
                                         noun(), inQuotes(m_entries[earlier].name),
                                         placeSeenFrom(nodes.origin, m_entries[earlier].origin)));
        m_entries.back().hosts.push_back(host);
    }
}

void ClusterBuilder::addSwitch(std::string name, const std::optional<ListedNames>& nodes,
                               const std::optional<ListedNames>& children, const Origin& origin) {
    Entry& entry = addEntry(std::move(name), origin);
    if (nodes) addHosts(*nodes);
    if (children) entry.children = m_budget.expand(children->text, children->origin);
    if (!nodes && !children)
        throw InputError(origin, fmt::format("switch {} lists neither nodes nor switches below it",
                                             inQuotes(entry.name)));
    if (!entry.hosts.empty() && !entry.children.empty())
        throw InputError(origin, fmt::format("switch {} lists both nodes and switches; put its "
                                             "nodes on a leaf of their own",
                                             inQuotes(entry.name)));
}

void ClusterBuilder::addBlock(std::string name, const ListedNames& nodes, const Origin& origin) {
    addEntry(std::move(name), origin);
    addHosts(nodes);
}

void ClusterBuilder::setBlockSizes(std::string_view sizes, const Origin& origin) {
    constexpr int kLargest = 1 << 24;
    if (!m_cluster.blockLevels.empty()) throw InputError(origin, "block sizes are given twice");
    int& base = m_cluster.baseBlockSize;
    std::int64_t last = 0;
    for (const std::string_view text : splitAtAny(sizes, ", \t")) {
        const auto size = parseInteger(text);
        if (!size || *size < 1 || *size > kLargest)
            throw InputError(origin, fmt::format("block size {} is not a whole number from 1 to {}",
                                                 inQuotes(text), withCommas(kLargest)));
        if (base == 0) base = static_cast<int>(*size);
        const auto blocks = static_cast<unsigned>(*size / base);
        if (*size % base != 0 || !std::has_single_bit(blocks))
            throw InputError(origin, fmt::format("block size {} is not the first size, {}, times a "
                                                 "power of two",
                                                 *size, base));
        if (*size <= last)
            throw InputError(origin,
                             fmt::format("block sizes must grow, but {} follows {}", *size, last));
        last = *size;
        m_cluster.blockLevels.push_back(std::countr_zero(blocks));
    }
    if (base == 0) throw InputError(origin, "the list of block sizes is empty");
}

void ClusterBuilder::addRing(std::string name, const ListedNames& nodes, const Origin& origin) {
    const Entry& entry = addEntry(std::move(name), origin);
    addHosts(nodes);
    if (entry.hosts.empty())
        throw InputError(origin, fmt::format("ring {} has no nodes", inQuotes(entry.name)));
}

void ClusterBuilder::addTorus(std::string name, const Xyz& dims,
                              std::span<const TorusRegion> regions,
                              std::span<const ListedPlacement> placements, const Origin& origin) {
    NodeTorus torus{addEntry(std::move(name), origin).name, dims};
    if (cellsIn(dims) > kMostClusterHosts)
        throw InputError(origin, fmt::format("torus {} is {}, and the limit is {} positions",
                                             inQuotes(torus.name), xyzText(dims),
                                             withCommas(kMostClusterHosts)));
    m_budget.spend(cellsIn(dims), origin);
    torus.cells.assign(cellsIn(dims), NodeTorus::kNoHost);
    for (const TorusRegion& region : regions)
        fillRegion(torus, region);
    for (const ListedPlacement& listed : placements)
        torus.placements.push_back(anchored(listed, torus));
    std::ranges::stable_sort(torus.placements, {}, &TorusPlacement::volume);
    m_cluster.tori.push_back(std::move(torus));
}

void ClusterBuilder::fillRegion(NodeTorus& torus, const TorusRegion& region) {
    const Origin& origin = region.nodes.origin;
    requireWithin(region.sides, torus, "region", origin);
    if (!std::ranges::equal(region.anchor, torus.dims, std::less{}))
        throw InputError(origin, fmt::format("the anchor {} is outside torus {}, which is {}",
                                             fmt::join(region.anchor, ","), inQuotes(torus.name),
                                             xyzText(torus.dims)));
    const std::size_t first = m_entries.back().hosts.size();
    addHosts(region.nodes);
    const auto hosts = std::span(m_entries.back().hosts).subspan(first);
    if (std::ssize(hosts) != cellsIn(region.sides))
        throw InputError(origin, fmt::format("{} takes {}, but {} lists {}", xyzText(region.sides),
                                             countedAs(cellsIn(region.sides), "node"),
                                             inQuotes(region.nodes.text), hosts.size()));
    const NodeTorus box{.dims = region.sides};
    for (int index = 0; index < std::ssize(hosts); ++index) {
        Xyz at = box.positionOf(index);
        for (std::size_t axis = 0; axis < at.size(); ++axis)
            at[axis] = (at[axis] + region.anchor[axis]) % torus.dims[axis];
        int& cell = torus.cells[torus.cellAt(at)];
        if (cell != NodeTorus::kNoHost)
            throw InputError(origin,
                             fmt::format("two regions overlap at {}, which is already {}",
                                         fmt::join(at, ","), inQuotes(m_cluster.hosts[cell])));
        cell = hosts[index];
    }
}

TorusPlacement ClusterBuilder::anchored(const ListedPlacement& listed, const NodeTorus& torus) {
    // One decision may look at every node of every box.
    constexpr std::int64_t kMostBoxCells = 100'000'000;
    requireWithin(listed.sides, torus, "placement", listed.origin);
    TorusPlacement placement{listed.sides};
    std::int64_t boxes = 1;
    for (std::size_t axis = 0; axis < torus.dims.size(); ++axis) {
        const int side = torus.dims[axis];
        const int spacing = listed.spacing[axis] > 0 ? listed.spacing[axis] : listed.sides[axis];
        const int count = side / std::gcd(side, spacing);
        m_budget.spend(count, listed.origin);
        for (std::int64_t step = 0; step < count; ++step)
            placement.anchors[axis].push_back(
                static_cast<int>((listed.seed[axis] + step * spacing) % side));
        boxes *= count;
    }
    m_boxCells += boxes * placement.volume();
    if (m_boxCells > kMostBoxCells)
        throw InputError(listed.origin, fmt::format("the placements' boxes have more than {} nodes "
                                                    "in all; widen their anchor_spacing",
                                                    withCommas(kMostBoxCells)));
    return placement;
}

void ClusterBuilder::numberHostsInOrder() {
    std::vector<std::string>& names = m_cluster.hosts;
    if (std::ranges::is_sorted(names, naturallyBefore)) return;
    std::ranges::sort(names, naturallyBefore);
    std::vector<int> numbers(names.size());
    for (int host = 0; host < std::ssize(names); ++host)
        numbers[m_hostNumbers.at(names[host])] = host;
    for (Entry& entry : m_entries)
        for (int& host : entry.hosts)
            host = numbers[host];
    for (NodeTorus& torus : m_cluster.tori)
        for (int& host : torus.cells)
            if (host != NodeTorus::kNoHost) host = numbers[host];
}

void ClusterBuilder::finishSwitches() {
    std::vector<Origin> origins;
    for (const Entry& entry : m_entries) {
        std::vector<int> children;
        for (const std::string& child : entry.children) {
            const auto known = m_entryNumbers.find(child);
            if (known == m_entryNumbers.end())
                throw InputError(
                    entry.origin,
                    fmt::format("switch {} lists {}, but no switch has that name{}",
                                inQuotes(entry.name), inQuotes(child),
                                m_hostNumbers.contains(child) ? "; it is a node" : ""));
            children.push_back(known->second);
        }
        m_cluster.switches.push_back({.name = entry.name,
                                      .children = asNumberSet(std::move(children)).ids(),
                                      .hosts = asNumberSet(entry.hosts)});
        origins.push_back(entry.origin);
    }
    joinSwitches(m_cluster, origins);
}

void ClusterBuilder::finishBlocks() {
    for (const Entry& entry : m_entries)
        m_cluster.blocks.push_back({entry.name, asNumberSet(entry.hosts)});
    if (!m_cluster.blockLevels.empty()) return;
    const auto hasHosts = [](const NodeBlock& block) { return !block.hosts.empty(); };
    m_cluster.baseBlockSize = std::ranges::find_if(m_cluster.blocks, hasHosts)->hosts.count();
    m_cluster.blockLevels = {0, 1, 2, 3, 4};
}

Cluster ClusterBuilder::finish() && {
    if (m_cluster.plugin != TopologyPlugin::Flat && m_entries.empty())
        throw InputError(m_origin, fmt::format("the topology has no {}", noun()));
    numberHostsInOrder();
    // First, since a cycle or an unknown child is the likelier cause of a tree with no nodes.
    if (m_cluster.plugin == TopologyPlugin::Tree) finishSwitches();
    if (m_cluster.hosts.empty()) throw InputError(m_origin, "the topology has no nodes");
    if (m_cluster.plugin == TopologyPlugin::Block) finishBlocks();
    if (m_cluster.plugin == TopologyPlugin::Ring)
        for (Entry& entry : m_entries)
            m_cluster.rings.push_back({std::move(entry.name), std::move(entry.hosts)});
    return std::move(m_cluster);
}

} // namespace toroscope
