#include "core/lab/topology/symmetry.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <unordered_map>

namespace toroscope::topology {
namespace {

/// Numbers the keys from 0, in the order in which they first come.
class KeyNumbers {
public:
    int of(std::int64_t key) {
        return m_numbers.try_emplace(key, static_cast<int>(m_numbers.size())).first->second;
    }

private:
    std::unordered_map<std::int64_t, int> m_numbers;
};

/// The same for two places in a mesh that mirroring it, or swapping equal sides, brings together.
/// The place is midway between nodes `a` and `b`. `runs` lists the axes with equal sides together.
std::int64_t meshPlaceKey(const Lattice& mesh, std::span<const int> runs, int a, int b,
                          std::vector<int>& folded) {
    folded.clear();
    for (const int side : mesh.sides) {
        const int doubled = a % side + b % side;
        folded.push_back(std::min(doubled, 2 * (side - 1) - doubled));
        a /= side;
        b /= side;
    }
    for (std::size_t next = 1; next < runs.size(); ++next)
        for (std::size_t at = next; at > 0 && mesh.sides[runs[at]] == mesh.sides[runs[at - 1]] &&
                                    folded[runs[at]] < folded[runs[at - 1]];
             --at)
            std::swap(folded[runs[at]], folded[runs[at - 1]]);
    std::int64_t key = 0;
    for (const int axis : runs)
        key = key * mesh.sides[axis] + folded[axis];
    return key;
}

Symmetry meshSymmetry(const Lattice& mesh, const Graph& graph) {
    std::vector<int> runs(mesh.sides.size());
    std::iota(runs.begin(), runs.end(), 0);
    std::ranges::stable_sort(runs, {}, [&](int axis) { return mesh.sides[axis]; });
    std::vector<int> scratch;
    Symmetry symmetry;
    KeyNumbers nodeKinds;
    for (int node = 0; node < graph.nodeCount(); ++node) {
        const int kind = nodeKinds.of(meshPlaceKey(mesh, runs, node, node, scratch));
        if (kind == std::ssize(symmetry.sources)) symmetry.sources.push_back({node, 0});
        ++symmetry.sources[kind].standsFor;
    }
    KeyNumbers linkKinds;
    for (const auto& [a, b] : graph.links())
        symmetry.linkClasses.push_back(linkKinds.of(meshPlaceKey(mesh, runs, a, b, scratch)));
    return symmetry;
}

/// Turning the circle.
std::int64_t linkKey(const Circulant& circulant, const Link& link) {
    return std::min(link.b - link.a, circulant.nodes - (link.b - link.a));
}

/// Shifting the torus.
std::int64_t linkKey(const Lattice& torus, const Link& link) {
    return torus.axisOf(link);
}

/// Shifting it, which moves the twist to other links but leaves the same graph.
std::int64_t linkKey(const TwistedTorus& torus, const Link& link) {
    return torus.axisOf(link);
}

/// Permuting the values of digit l on levels 0 to l, which leaves the top level as it is.
std::int64_t linkKey(const FatTree& tree, const Link& link) {
    const int width = tree.width();
    const int level = link.b / width;
    if (level < tree.height) return level * width + link.b % width % tree.power(level);
    // Which of the top crossbar's two labels it is shows in the lowest digit.
    return (link.b + std::int64_t{width}) * 2 +
           (tree.height > 1 && link.b % width * 2 % tree.arity != link.a % width % tree.arity);
}

/// Turning the circle of groups.
std::int64_t linkKey(const Dragonfly& fly, const Link& link) {
    const int ahead = fly.groupOf(link.b) - fly.groupOf(link.a);
    if (ahead > 0) return -std::min(ahead, fly.groups() - ahead);
    return link.a % fly.routers * fly.routers + link.b % fly.routers;
}

/// Permuting the values of a digit on either side of its links, and turning it end for end.
std::int64_t linkKey(const Butterfly& fly, const Link& link) {
    const int before = std::min(fly.stageOf(link.a), fly.stageOf(link.b));
    return std::min(before, fly.stages - 2 - before);
}

} // namespace

std::vector<Symmetry::Source> sourcesOfEachKind(const Interconnect& network) {
    const auto* fly = std::get_if<Dragonfly>(&network.shape());
    const int kinds = fly != nullptr ? fly->routers : 1;
    std::vector<Symmetry::Source> sources;
    sources.reserve(kinds);
    for (int node = 0; node < kinds; ++node)
        sources.push_back({node, network.intact().terminalCount() / kinds});
    return sources;
}

Symmetry symmetryOf(const Interconnect& network) {
    const Graph& graph = network.intact();
    Symmetry symmetry;
    if (!network.failed().empty()) {
        for (int node = 0; node < graph.terminalCount(); ++node)
            symmetry.sources.push_back({node, 1});
        symmetry.linkClasses.resize(graph.links().size());
        std::iota(symmetry.linkClasses.begin(), symmetry.linkClasses.end(), 0);
        return symmetry;
    }
    if (const auto* lattice = std::get_if<Lattice>(&network.shape()); lattice && !lattice->wraps)
        return meshSymmetry(*lattice, graph);

    symmetry.sources = sourcesOfEachKind(network);
    KeyNumbers kinds;
    std::visit(
        [&](const auto& shape) {
            for (const Link& link : graph.links())
                symmetry.linkClasses.push_back(kinds.of(linkKey(shape, link)));
        },
        network.shape());
    return symmetry;
}

} // namespace toroscope::topology
