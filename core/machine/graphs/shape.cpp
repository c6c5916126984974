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

Graph wired(const TwistedTorus& torus) {
    const int nodes = torus.plain.nodeCount();
    std::vector<Link> links;
    for (int axis = 0; axis < std::ssize(torus.plain.sides); ++axis)
        for (int node = 0; node < nodes; ++node) {
            const int other = torus.next(node, axis);
            links.push_back({std::min(node, other), std::max(node, other)});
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

Graph wired(const Dragonfly& fly) {
    const int groups = fly.groups();
    std::vector<Link> links;
    for (int node = 0; node < groups * fly.routers; ++node)
        for (int other = node + 1; fly.groupOf(other) == fly.groupOf(node); ++other)
            links.push_back({node, other});
    const auto towards = [&](int group, int ahead) {
        return group * fly.routers + (ahead - 1) / fly.globalLinks;
    };
    for (int group = 0; group < groups; ++group)
        for (int ahead = 1; group + ahead < groups; ++ahead)
            links.push_back({towards(group, ahead), towards(group + ahead, groups - ahead)});
    return {groups * fly.routers, groups * fly.routers, std::move(links)};
}

Graph wired(const Butterfly& fly) {
    const int rows = fly.rows();
    std::vector<Link> links;
    int place = rows;
    for (int stage = 0; stage + 1 < fly.stages; ++stage) {
        place /= fly.radix;
        for (int row = 0; row < rows; ++row) {
            const int first = row - row / place % fly.radix * place;
            for (int digit = 0; digit < fly.radix; ++digit) {
                const int from = fly.nodeAt(stage, row);
                const int to = fly.nodeAt(stage + 1, first + digit * place);
                links.push_back({std::min(from, to), std::max(from, to)});
            }
        }
    }
    return {fly.stages * rows, 2 * rows, std::move(links)};
}

int wholePower(int base, int exponent) {
    int result = 1;
    for (int count = 0; count < exponent; ++count)
        result *= base;
    return result;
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

int TwistedTorus::shortSide() const {
    return std::ranges::min(plain.sides);
}

int TwistedTorus::next(int node, int axis) const {
    const auto move = [&](int along, int steps) {
        const int stride = plain.strideOf(along);
        const int place = node / stride % plain.sides[along];
        node += ((place + steps) % plain.sides[along] - place) * stride;
        return place + steps >= plain.sides[along];
    };
    const bool wrapped = move(axis, 1);
    if (wrapped && isShort(axis))
        for (int other = 0; other < std::ssize(plain.sides); ++other)
            if (!isShort(other)) move(other, shortSide());
    return node;
}

int TwistedTorus::axisOf(const Link& link) const {
    int axis = 0;
    while (next(link.a, axis) != link.b && next(link.b, axis) != link.a)
        ++axis;
    return axis;
}

int FatTree::power(int exponent) const {
    return wholePower(arity, exponent);
}

int FatTree::nodeAt(int level, int label) const {
    return level * width() + (level == height ? label / 2 : label);
}

int Butterfly::rows() const {
    return wholePower(radix, stages - 1);
}

int Butterfly::nodeAt(int stage, int row) const {
    return (stage == 0 ? 0 : stage == stages - 1 ? 1 : stage + 1) * rows() + row;
}

int Butterfly::stageOf(int node) const {
    const int block = node / rows();
    return block == 0 ? 0 : block == 1 ? stages - 1 : block - 1;
}

Graph graphOf(const Shape& shape) {
    return std::visit([](const auto& each) { return wired(each); }, shape);
}

const Lattice* latticeOf(const Shape& shape) {
    const auto* twisted = std::get_if<TwistedTorus>(&shape);
    return twisted != nullptr ? &twisted->plain : std::get_if<Lattice>(&shape);
}

} // namespace toroscope::topology
