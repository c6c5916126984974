#include "core/machine/slurm/generated_cluster.h"

#include "core/base/text.h"
#include "core/machine/graphs/registry.h"
#include "core/machine/slurm/cluster_builder.h"

#include <fmt/format.h>

namespace toroscope {
namespace {

[[noreturn]] void refuseClusterText(std::string_view text) {
    throw InputError(fmt::format("cluster {} must be racks and their nodes, as in racks:16x18, or "
                                 "a degree and a height, as in fat-tree:4,2",
                                 inQuotes(text)));
}

void requireClusterSize(std::int64_t hosts, std::int64_t entries) {
    if (hosts > kMostClusterHosts || entries > kMostClusterEntries)
        throw InputError(fmt::format("a cluster has at most {} nodes, and {} racks or switches",
                                     withCommas(kMostClusterHosts),
                                     withCommas(kMostClusterEntries)));
}

Cluster generatedRacks(std::string_view text) {
    const auto numbers = splitAtAny(text.substr(text.find(':') + 1), "xX×, ");
    if (numbers.size() != 2) refuseClusterText(text);
    const std::int64_t racks = parseInteger(numbers[0]).value_or(0);
    const std::int64_t nodes = parseInteger(numbers[1]).value_or(0);
    if (racks < 1 || nodes < 1) refuseClusterText(text);
    requireClusterSize(nodes, racks);
    requireClusterSize(racks * nodes, racks);

    TopologyBudget budget;
    ClusterBuilder builder(TopologyPlugin::Block, {}, budget);
    const std::size_t rackDigits = std::to_string(racks).size();
    const std::size_t nodeDigits = std::to_string(nodes).size();
    for (int rack = 1; rack <= racks; ++rack)
        builder.addBlock(
            fmt::format("rack{:0{}}", rack, rackDigits),
            {fmt::format("r{:0{}}n[{:0{}}-{}]", rack, rackDigits, 1, nodeDigits, nodes)}, {});
    builder.setBlockSizes(std::to_string(nodes), {});
    return std::move(builder).finish();
}

Cluster generatedFatTree(const topology::FatTree& tree) {
    const int width = tree.width();
    requireClusterSize(std::int64_t{width} * tree.arity, tree.nodeAt(tree.height, width - 1) + 1);
    const topology::Graph graph = topology::graphOf(tree);
    const auto nameOf = [&](int node) { return fmt::format("s{}.{}", node / width, node % width); };
    std::vector<std::string> children(graph.nodeCount());
    for (const topology::Link& link : graph.links())
        children[link.b] += nameOf(link.a) + ',';

    TopologyBudget budget;
    ClusterBuilder builder(TopologyPlugin::Tree, {}, budget);
    for (int leaf = 0; leaf < width; ++leaf)
        builder.addSwitch(
            nameOf(leaf),
            ListedNames{fmt::format("n[{}-{}]", leaf * tree.arity, (leaf + 1) * tree.arity - 1)},
            std::nullopt, {});
    for (int node = width; node < graph.nodeCount(); ++node)
        builder.addSwitch(nameOf(node), std::nullopt, ListedNames{children[node]}, {});
    return std::move(builder).finish();
}

} // namespace

Cluster generatedCluster(std::string_view text) {
    const std::string family = lowerCase(trimmed(text.substr(0, text.find(':'))));
    if (family == "racks") return generatedRacks(text);
    if (family == "two-ended-tree")
        throw InputError("a two-ended tree has nodes on its top switches, which Slurm cannot "
                         "describe; use a fat-tree");
    if (family != "fat-tree") refuseClusterText(text);
    return generatedFatTree(std::get<topology::FatTree>(topology::parseSpec(text).shape));
}

} // namespace toroscope
