#pragma once

#include "core/machine/graphs/graph.h"

#include <variant>
#include <vector>

// The ways of wiring that every family comes down to.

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

/// A torus whose every side is k or 2k. The link that closes a row along a short side also moves
/// every long coordinate by k.
struct TwistedTorus {
    Lattice plain; ///< the same nodes, with no twist

    int shortSide() const;
    bool isShort(int axis) const { return plain.sides[axis] == shortSide(); }
    /// The neighbour in the rising direction.
    int next(int node, int axis) const;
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

/// Groups of `routers` that are all linked to each other, and one link between every two groups.
/// A group's global links are numbered router by router, and link j leads j + 1 groups further on.
struct Dragonfly {
    int routers;     ///< in a group
    int globalLinks; ///< at a router

    int groups() const { return routers * globalLinks + 1; }
    int groupOf(int node) const { return node / routers; }
};

/// The k-ary n-fly: `stages` of `rows()` switches. Between stages s and s + 1, a switch joins those
/// whose rows differ from its own at most in base-`radix` digit s, counted from the highest.
struct Butterfly {
    int radix;
    int stages;
    /// A fat-tree whose top level hosts processors too. Its wiring is a butterfly's, but each end
    /// has processors of its own.
    bool isTwoEndedTree = false;

    int rows() const;
    /// The first and the last stage are the terminals, and so are numbered before the rest.
    int nodeAt(int stage, int row) const;
    int stageOf(int node) const;
};

using Shape = std::variant<Circulant, Lattice, TwistedTorus, FatTree, Dragonfly, Butterfly>;

Graph graphOf(const Shape& shape);
/// What gives the shape's nodes their coordinates; null if they have none.
const Lattice* latticeOf(const Shape& shape);

} // namespace toroscope::topology
