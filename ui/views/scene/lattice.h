#pragma once

#include "core/machine/machine.h"
#include "ui/views/scene/scene_options.h"
#include "ui/views/scene/vec3.h"

namespace toroscope {

/// Half the side of a unit that is drawn at full size.
inline constexpr double kUnitHalf = 0.31;

/// Where each unit stands, with those in sight round the origin. A `flat` machine has no geometry
/// of its own: it keeps its sides if they make a small block, and is otherwise laid out in rows as
/// a sheet.
class Lattice {
public:
    using Cell = std::array<int, 3>;

    Lattice() = default;
    Lattice(const Machine& machine, const SceneOptions& options, double ringBlend);

    int side(int axis) const { return m_sides[axis]; }
    double pitch(int axis) const { return m_pitch[axis]; }
    double ringBlend() const { return m_ringBlend; }
    Vec3 halfExtent() const;
    /// Too many units for a box each.
    bool isTiled() const;
    /// Whether what is in sight is 2D, and seen square on from that direction.
    bool isSheetFacing(const Vec3& toward) const;

    double coordinate(int axis, int position) const { return m_coordinates[axis][position]; }
    /// The coordinate of the first slot, whichever position stands there.
    double start(int axis) const { return m_start[axis]; }
    Cell cellOf(PartId unit) const;
    Vec3 centreOf(PartId unit) const;
    bool inSlice(int axis, int position) const;
    bool inSlice(PartId unit) const;

private:
    void centreOnSlice();

    Cell m_sides{1, 1, 1};
    Vec3 m_pitch{1, 1, 1};
    Vec3 m_start;
    Vec3 m_outermost; ///< the coordinates of the last units in sight
    double m_ringBlend = 0;
    std::array<std::vector<double>, 3> m_coordinates;
    std::optional<Slice> m_slice;
};

} // namespace toroscope
