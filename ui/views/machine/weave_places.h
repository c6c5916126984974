#pragma once

#include "ui/views/machine/viewing.h"
#include "ui/views/machine/weave_shape.h"

#include <optional>

namespace toroscope {

/// Where a weave's nodes and cables are, anywhere between its place in the machine and rolled up.
class WeavePlaces {
public:
    WeavePlaces(const Lattice& lattice, const Weave& weave, double unfolding);

    const WeaveShape& shape() const { return m_shape; }
    /// How far it has left its place, and how far it has rolled, from 0 to 1.
    double moved() const { return m_moved; }
    double rolled() const { return m_rolled; }

    Vec3 node(const Weave::Cell& cell) const;
    /// Of every node, and of whatever else the picture must have room for.
    std::vector<Vec3> extent() const;
    /// Of each link of the strand that leaves `cell`.
    std::vector<Path> courses(const Scene& scene, const Machine& machine, int axis,
                              const Weave::Cell& cell, const Strand& strand) const;

private:
    const Lattice& m_lattice;
    const Weave& m_weave;
    double m_moved;
    double m_rolled;
    WeaveShape m_shape;
};

/// The see-through surface that a rolled sheet lies on. Draw it last.
void drawSkin(Scene& scene, const Weave& weave, const WeaveShape& shape);

} // namespace toroscope
