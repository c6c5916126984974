#pragma once

#include "ui/views/cluster/cluster_layout.h"
#include "ui/views/cluster/cluster_looks.h"
#include "ui/views/cluster/node_face.h"
#include "ui/views/scene/camera.h"

#include <functional>
#include <optional>

namespace toroscope {

/// The height in pixels of a node that has its name above its slots.
inline constexpr double kLeastForSlotsName = 30;

/// Where a torus's nodes are in the picture.
struct TorusFrame {
    Vec3 corner;
    std::array<Vec3, 3> steps; ///< from a node to the next along each axis

    /// Node i lies between i and i + 1.
    Vec3 at(const Vec3& position) const {
        return corner + steps[0] * position[0] + steps[1] * position[1] + steps[2] * position[2];
    }
};

/// A layout as one camera shows it: where each part is in the view, and what is at each pixel.
class ClusterSheet {
public:
    /// The paint of a unit, or NodeFace::kBare.
    using PaintOf = std::function<int(PartId)>;
    /// Whether a unit of the first paint hides the face of one of the second, which it touches.
    using Hides = std::function<bool(int, int)>;

    /// `shown` is where the whole sheet lies in the view. The pose turns each torus.
    ClusterSheet(const Machine& machine, const ClusterLayout& layout, const ClusterLooks& looks,
                 const QRectF& shown, const CameraPose& pose);

    const Machine& machine() const { return m_machine; }
    const ClusterLayout& layout() const { return m_layout; }
    const ClusterLooks& looks() const { return m_looks; }
    bool isInDepth() const { return m_layout.form == ClusterLayout::Form::Tori; }
    /// Whether each node is a box of its own, with its slots in it.
    bool showsNodesApart() const;

    QPointF pixelOf(QPointF point) const { return m_corner + point * m_zoom; }
    QRectF pixelsOf(const QRectF& box) const {
        return {pixelOf(box.topLeft()), box.size() * m_zoom};
    }
    /// The least side of a node, in pixels.
    double pitch() const { return isInDepth() ? m_torusPitch : m_layout.pitch * m_zoom; }
    const Camera& turn() const { return m_turn; }
    TorusFrame frameOf(const HostGroup& torus) const;
    /// A rack's or a ring's, with no paints.
    NodeFace frontOf(const HostGroup& group) const;
    /// Of a node in a rack, with any room for its name.
    QRectF boxOfNode(const HostGroup& rack, int cell) const;
    /// Those that have any paint.
    std::vector<NodeFace> facesOf(const HostGroup& group, const PaintOf& paintOf,
                                  const Hides& hides) const;

    Vec3 centreOf(PartId part) const;
    Vec3 centreOfHost(int host) const;
    QPolygonF outlineOf(PartId part) const;
    std::optional<PartId> partAt(QPointF pixel) const;

private:
    /// `slot` counts the places in the node, from the left.
    struct UnitPlace {
        const HostGroup& group;
        Xyz node;
        int cell;
        int slot;
    };

    UnitPlace placeOf(PartId unit) const;
    PartId unitAt(int host, int slot) const;
    NodeFace slotsOfNode(const HostGroup& rack, int cell) const;
    std::vector<NodeFace> facesOfTorus(const HostGroup& torus, const std::vector<int>& paints,
                                       const Hides& hides) const;
    std::optional<PartId> switchAt(QPointF pixel) const;
    std::optional<PartId> unitOnFront(const HostGroup& group, QPointF pixel) const;
    std::optional<PartId> unitInTorus(const HostGroup& torus, QPointF pixel) const;

    const Machine& m_machine;
    const ClusterLayout& m_layout;
    const ClusterLooks& m_looks;
    int m_slots;
    QPointF m_corner;
    double m_zoom;
    Camera m_turn;
    double m_torusPitch = 1;
};

inline Xyz positionInGroup(const HostGroup& group, int cell) {
    return {cell % group.sides[0], cell / group.sides[0] % group.sides[1],
            cell / group.sides[0] / group.sides[1]};
}

/// How far outside a torus its wrap-round cables run, in nodes.
inline double clearanceOf(const HostGroup& torus) {
    return 0.3 + 0.03 * (torus.sides[0] + torus.sides[1] + torus.sides[2]);
}

} // namespace toroscope
