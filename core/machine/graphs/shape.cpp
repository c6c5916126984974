#include "core/machine/graphs/shape.h"

#include <algorithm>
#include <utility>

namespace toroscope::topology {
namespace {

Graph wired(const Circulant& circulant) {
    const int nodes = circulant.nodes;
    std::vector<Link> links;
    links.reserve(nodes * circulant.generators.size());
    for (const int generator : circulant.generators) {
        const int starts = 2 * generator == nodes ? generator : nodes;
        for (int node = 0; node < starts; ++node) {
            const int other = (node + generator) % nodes;
            links.push_back({std::min(node, other), std::max(node, other)});
        }
    }
    return {nodes, nodes, std::move(links)};
}

Graph wired(const Lattice& lattice) {
    const int nodes = lattice.nodeCount();
    std::vector<Link> links;
    int stride = 1;
    for (const int side : lattice.sides) {
        for (int node = 0; side > 1 && node < nodes; ++node) {
            if (node / stride % side + 1 < side)
                links.push_back({node, node + stride});
            else if (lattice.wraps && side > 2)
                links.push_back({node - (side - 1) * stride, node});
        }
        stride *= side;
    }
    return {nodes, nodes, std::move(links)};
}

/// In a tree of height 1, two cables run side by side to each top crossbar. Both are kept.
Graph wired(const FatTree& tree) {
    const int width = tree.width();
    std::vector<Link> links;
    for (int level = 0; level < tree.height; ++level) {
        const int place = tree.power(level);
        for (int label = 0; label < width; ++label) {
            const int first = label - label / place % tree.arity * place;
            for (int digit = 0; digit < tree.arity; ++digit)
                links.push_back(
                    {level * width + label, tree.nodeAt(level + 1, first + digit * place)});
        }
    }
    return {tree.nodeAt(tree.height, width - 1) + 1, width, std::move(links)};
}

} // namespace

int Lattice::nodeCount() const {
    return strideOf(static_cast<int>(sides.size()));
}

std::vector<int> Lattice::coordinatesOf(int node) const {
    std::vector<int> coordinates;
    coordinates.reserve(sides.size());
    for (const int side : sides) {
        coordinates.push_back(node % side);
        node /= side;
    }
    return coordinates;
}

int Lattice::strideOf(int axis) const {
    int stride = 1;
    for (int before = 0; before < axis; ++before)
        stride *= sides[before];
    return stride;
}

int Lattice::axisOf(const Link& link) const {
    int axis = 0;
    for (int span = sides[0]; link.b - link.a >= span; span *= sides[axis])
        ++axis;
    return axis;
}

int FatTree::power(int exponent) const {
    int result = 1;
    for (int count = 0; count < exponent; ++count)
        result *= arity;
    return result;
}

int FatTree::nodeAt(int level, int label) const {
    return level * width() + (level == height ? label / 2 : label);
}

Graph graphOf(const Shape& shape) {
    return std::visit([](const auto& each) { return wired(each); }, shape);
}

} // namespace toroscope::topology
