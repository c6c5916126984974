#pragma once

#include "core/machine/machine.h"
#include "ui/views/scene/camera_pose.h"
#include "ui/views/scene/scene_options.h"
#include "ui/views/scene/vec3.h"

#include <array>
#include <optional>
#include <vector>

namespace toroscope {

/// Where each unit stands, with those in sight round the origin. A `flat` machine has no geometry
/// of its own: it keeps its sides if they make a small block, and is otherwise laid out in rows as
/// a sheet.
class Lattice {
public:
    using Cell = std::array<int, 3>;

    /// From where layers that lie side by side are seen best.
    static constexpr CameraPose kLayersPose{0, 64};

    Lattice() = default;
    Lattice(const Machine& machine, const SceneOptions& options, double ringBlend);

    /// Takes the planes of z `share` of the way to lying side by side, in a room of that width
    /// over height.
    void spreadLayers(double share, double aspect);
    /// Makes it a model of itself, elsewhere.
    void shrinkTo(const Vec3& origin, double scale);

    int side(int axis) const { return m_sides[axis]; }
    int cellCount() const { return m_sides[0] * m_sides[1] * m_sides[2]; }
    double pitch(int axis) const { return m_pitch[axis]; }
    double ringBlend() const { return m_ringBlend; }
    double spread() const { return m_spread; }
    double scale() const { return m_scale; }
    Vec3 halfExtent() const;
    /// Of the machine when its layers are together.
    Vec3 halfBlock() const { return m_outermost + Vec3(0.5, 0.5, isSheet() ? 0.22 : 0.5); }
    Vec3 halfUnit() const {
        return Vec3(0.5, 0.5, isSheet() ? 0.22 : 0.5 - 0.27 * m_spread) * m_scale;
    }
    /// A machine of one plane, which is drawn low so that it reads as a floor plan.
    bool isSheet() const { return m_sides[0] > 1 && m_sides[1] > 1 && m_sides[2] == 1; }
    /// So many in sight that their links must be drawn thin and low.
    bool isCrowded() const { return cellCount() > 100 && !m_slice; }
    /// Too many units for a box each.
    bool isTiled() const;

    double coordinate(int axis, int position) const { return m_coordinates[axis][position]; }
    /// The coordinate of the first slot, whichever position stands there.
    double start(int axis) const { return m_start[axis]; }
    Cell cellOf(PartId unit) const;
    PartId unitAt(const Cell& cell) const {
        return cell[0] + m_sides[0] * (cell[1] + m_sides[1] * cell[2]);
    }
    Vec3 centreOf(PartId unit) const;
    Vec3 middleOfLayer(int z) const;
    /// The unit that touches that face, or −1.
    PartId touching(PartId unit, int axis, bool plus) const;

    bool inSlice(int axis, int position) const;
    bool inSlice(PartId unit) const;

private:
    void centreOnSlice();
    void findNeighbours();

    Cell m_sides{1, 1, 1};
    Vec3 m_pitch{1, 1, 1};
    Vec3 m_start;
    Vec3 m_outermost; ///< the coordinates of the last units in sight
    double m_ringBlend = 0;
    std::array<std::vector<double>, 3> m_coordinates;
    std::array<std::vector<std::array<int, 2>>, 3> m_neighbours; ///< by position: below and above
    std::optional<Slice> m_slice;
    double m_spread = 0;
    std::vector<Vec3> m_layerPlaces;
    Vec3 m_halfFloor;
    Vec3 m_origin;
    double m_scale = 1;
};

} // namespace toroscope
