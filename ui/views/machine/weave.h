#pragma once

#include "ui/views/machine/cables.h"

#include <optional>
#include <vector>

namespace toroscope {

/// A job, or a whole machine, as the mesh or torus that its cables make. A node's cell counts along
/// the weave's own order.
class Weave {
public:
    using Cell = Lattice::Cell;

    static Weave ofJob(const Machine& machine, const RunningJob& job);
    /// Empty for a machine that has no links, or is too large to draw node by node.
    static std::optional<Weave> ofMachine(const Machine& machine);

    /// Null for a machine.
    const RunningJob* job() const { return m_job; }
    int side(int axis) const { return static_cast<int>(m_order[axis].size()); }
    int size() const { return side(0) * side(1) * side(2); }
    bool wraps(int axis) const { return m_wraps[axis]; }
    bool wrapsAtAll() const { return wraps(0) || wraps(1) || wraps(2); }
    /// How many of its sides are longer than 1.
    int dimensions() const;

    Cell cellAt(int index) const {
        return {index % side(0), index / side(0) % side(1), index / (side(0) * side(1))};
    }
    PartId unitAt(const Cell& cell) const;
    std::optional<Cell> cellOf(PartId unit) const;
    /// The lowest and highest corners of its units and of the switches that it passes through.
    std::array<Vec3, 2> boundsIn(const Lattice& lattice) const;
    /// From each node of the row through `cell` to the next. One is empty if there is no link.
    std::vector<Strand> strands(int axis, Cell cell) const;

private:
    explicit Weave(const Machine& machine) : m_machine(&machine) {}

    const Machine* m_machine;
    const RunningJob* m_job = nullptr;
    std::array<std::vector<int>, 3> m_order{{{0}, {0}, {0}}};
    std::array<bool, 3> m_wraps{};
};

} // namespace toroscope
