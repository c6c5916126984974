#pragma once

#include "core/machine/graphs/graph.h"

#include <variant>
#include <vector>

// The three ways of wiring that every family comes down to.

namespace toroscope::topology {

/// Node i joins i ± each generator. The generators ascend, and are at most half of `nodes`.
struct Circulant {
    int nodes;
    std::vector<int> generators;

    bool operator==(const Circulant&) const = default;
};

/// A mesh, or a torus if it wraps. Nodes are numbered with the first coordinate fastest.
struct Lattice {
    std::vector<int> sides;
    bool wraps;

    int nodeCount() const;
    std::vector<int> coordinatesOf(int node) const;
    /// How far apart the numbers of neighbours along `axis` are.
    int strideOf(int axis) const;
    int axisOf(const Link& link) const;
};

/// Levels 0 to `height` − 1 of `width()` switches each, and a top level of half as many.
struct FatTree {
    int arity;
    int height;

    int width() const { return power(height); }
    int power(int exponent) const;
    int nodeAt(int level, int label) const;
};

using Shape = std::variant<Circulant, Lattice, FatTree>;

Graph graphOf(const Shape& shape);

} // namespace toroscope::topology
