#include "ui/views/cluster/cluster_sheet.h"

#include "core/machine/slurm/cluster_machine.h"
#include "ui/views/picture/magnification.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

Vec3 halfOfTorus(const HostGroup& torus) {
    return Vec3(torus.sides[0], torus.sides[1], torus.sides[2]) * 0.5;
}

bool hasAnyPaint(const std::vector<int>& paints) {
    return std::ranges::any_of(paints, [](int paint) { return paint != NodeFace::kBare; });
}

} // namespace

ClusterSheet::ClusterSheet(const Machine& machine, const ClusterLayout& layout,
                           const ClusterLooks& looks, const QRectF& shown, const CameraPose& pose)
    : m_machine(machine), m_layout(layout), m_looks(looks), m_slots(machine.unitsPerHost()),
      m_corner(shown.topLeft()), m_zoom(shown.width() / layout.size.width()),
      m_turn(pose.azimuth, pose.elevation) {
    if (!isInDepth()) return;
    double pitch = layout.size.height() / 5;
    // A torus never grows as it turns, and shrinks only to stay on its tile.
    for (const Camera& camera : {usualCamera(), m_turn}) {
        for (const HostGroup& torus : layout.groups) {
            const Vec3 half = halfOfTorus(torus) + Vec3(1, 1, 1) * (clearanceOf(torus) * 0.85);
            pitch = std::min({pitch, torus.box.width() * 0.94 / spanOf(half, camera.right),
                              torus.box.height() / spanOf(half, camera.up)});
        }
    }
    m_torusPitch = pitch * m_zoom;
}

bool ClusterSheet::showsNodesApart() const {
    return m_slots > 1 && m_layout.form == ClusterLayout::Form::Racks && pitch() >= 8;
}

TorusFrame ClusterSheet::frameOf(const HostGroup& torus) const {
    TorusFrame frame{abovePixel(pixelOf(torus.box.center())), {}};
    for (int axis = 0; axis < 3; ++axis)
        frame.steps[axis] =
            Vec3(m_turn.right[axis], -m_turn.toward[axis], m_turn.up[axis]) * m_torusPitch;
    frame.corner = frame.at(halfOfTorus(torus) * -1);
    return frame;
}

NodeFace ClusterSheet::frontOf(const HostGroup& group) const {
    const QRectF box = pixelsOf(group.box);
    NodeFace face{group.sides[0] * m_slots, group.sides[1], m_slots};
    if (m_layout.form == ClusterLayout::Form::Rings) {
        face.origin = abovePixel(box.center());
        face.outerRadius = std::min(box.width(), box.height()) * 0.46;
        face.innerRadius = face.outerRadius * std::clamp(1 - 7.0 / group.sides[0], 0.54, 0.8);
    } else {
        face.origin = abovePixel(box.topLeft());
        face.across = abovePixel({box.width() / face.columns, 0});
        face.down = abovePixel({0, box.height() / face.rows});
    }
    return face;
}

QRectF ClusterSheet::boxOfNode(const HostGroup& rack, int cell) const {
    const QRectF box = pixelsOf(rack.box);
    const QSizeF size(box.width() / rack.sides[0], box.height() / rack.sides[1]);
    const Xyz at = positionInGroup(rack, cell);
    return {box.topLeft() + QPointF(at[0] * size.width(), at[1] * size.height()), size};
}

NodeFace ClusterSheet::slotsOfNode(const HostGroup& rack, int cell) const {
    QRectF box = boxOfNode(rack, cell);
    const double rim = std::min(box.height() * 0.11, 4.0);
    const double name =
        box.height() >= kLeastForSlotsName * letteringScale() ? 13 * letteringScale() : 0;
    box -= QMarginsF(rim, rim + name, rim, rim);
    return {m_slots,
            1,
            m_slots,
            abovePixel(box.topLeft()),
            abovePixel({box.width() / m_slots, 0}),
            abovePixel({0, box.height()})};
}

PartId ClusterSheet::unitAt(int host, int slot) const {
    return m_looks.unitInPlaceOf(host * m_slots + slot);
}

std::vector<NodeFace> ClusterSheet::facesOf(const HostGroup& group, const PaintOf& paintOf,
                                            const Hides& hides) const {
    std::vector<int> paints;
    paints.reserve(group.hosts.size() * m_slots);
    for (const int host : group.hosts)
        for (int slot = 0; slot < m_slots; ++slot)
            paints.push_back(host == NodeTorus::kNoHost ? NodeFace::kBare
                                                        : paintOf(unitAt(host, slot)));
    if (!hasAnyPaint(paints)) return {};
    if (isInDepth()) return facesOfTorus(group, paints, hides);
    std::vector<NodeFace> faces;
    if (!showsNodesApart()) {
        faces.push_back(frontOf(group));
        faces.back().paints = std::move(paints);
        return faces;
    }
    auto first = paints.begin();
    for (int cell = 0; cell < std::ssize(group.hosts); ++cell, first += m_slots) {
        std::vector<int> own(first, first + m_slots);
        if (!hasAnyPaint(own)) continue;
        faces.push_back(slotsOfNode(group, cell));
        faces.back().paints = std::move(own);
    }
    return faces;
}

/// A face for each plane of each axis, the nearest first. A node's slots lie along x.
std::vector<NodeFace> ClusterSheet::facesOfTorus(const HostGroup& torus,
                                                 const std::vector<int>& paints,
                                                 const Hides& hides) const {
    TorusFrame frame = frameOf(torus);
    frame.steps[0] = frame.steps[0] * (1.0 / m_slots);
    const Xyz sides{torus.sides[0] * m_slots, torus.sides[1], torus.sides[2]};
    const Xyz strides{1, sides[0], sides[0] * sides[1]};
    std::vector<NodeFace> faces;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(m_turn.toward[axis]) < 1e-3) continue;
        const int facing = m_turn.facing(axis) > 0 ? 1 : -1;
        const int across = axis == 0 ? 1 : 0;
        const int down = axis == 2 ? 1 : 2;
        for (int depth = 0; depth < sides[axis]; ++depth) {
            const int plane = facing > 0 ? sides[axis] - 1 - depth : depth;
            NodeFace face{.columns = sides[across],
                          .rows = sides[down],
                          .cellsPerNode = axis == 0 ? 1 : m_slots,
                          .origin = frame.at(Vec3::along(axis, plane + (facing > 0 ? 1 : 0))),
                          .across = frame.steps[across],
                          .down = frame.steps[down],
                          .lean = QPointF(m_turn.right[axis], m_turn.up[axis]) * facing};
            face.paints.reserve(static_cast<std::size_t>(face.columns) * face.rows);
            for (int row = 0; row < face.rows; ++row) {
                for (int column = 0; column < face.columns; ++column) {
                    const int cell =
                        plane * strides[axis] + column * strides[across] + row * strides[down];
                    const int own = paints[cell];
                    const int front =
                        depth == 0 ? NodeFace::kBare : paints[cell + facing * strides[axis]];
                    const bool hidden = own == NodeFace::kBare || front == own ||
                                        (front != NodeFace::kBare && hides(front, own));
                    face.paints.push_back(hidden ? NodeFace::kBare : own);
                }
            }
            if (hasAnyPaint(face.paints)) faces.push_back(std::move(face));
        }
    }
    return faces;
}

ClusterSheet::UnitPlace ClusterSheet::placeOf(PartId unit) const {
    const int host = unit / m_slots;
    int slot = unit % m_slots;
    while (unitAt(host, slot) != unit)
        slot = (slot + 1) % m_slots;
    const auto [group, cell] = m_layout.seats[host];
    return {m_layout.groups[group], positionInGroup(m_layout.groups[group], cell), cell, slot};
}

Vec3 ClusterSheet::centreOf(PartId part) const {
    if (!m_machine.isUnit(part)) return abovePixel(outlineOf(part).boundingRect().center());
    const auto [group, node, cell, slot] = placeOf(part);
    if (isInDepth())
        return frameOf(group).at({node[0] + (slot + 0.5) / m_slots, node[1] + 0.5, node[2] + 0.5});
    if (showsNodesApart()) return slotsOfNode(group, cell).at(slot + 0.5, 0.5);
    return frontOf(group).at(node[0] * m_slots + slot + 0.5, node[1] + 0.5);
}

Vec3 ClusterSheet::centreOfHost(int host) const {
    return between(centreOf(unitAt(host, (m_slots - 1) / 2)), centreOf(unitAt(host, m_slots / 2)),
                   0.5);
}

QPolygonF ClusterSheet::outlineOf(PartId part) const {
    if (!m_machine.isUnit(part))
        return pixelsOf(m_layout.switches[asCluster(m_machine).switchOfPart(part)].box);
    const auto [group, node, cell, slot] = placeOf(part);
    if (showsNodesApart()) return slotsOfNode(group, cell).outlineOf(slot, 0);
    if (!isInDepth()) return frontOf(group).outlineOf(node[0] * m_slots + slot, node[1]);
    TorusFrame frame = frameOf(group);
    frame.corner = centreOf(part);
    QPolygonF outline;
    for (const Vec3& corner : silhouetteOf(m_turn, {}, {0.5 / m_slots, 0.5, 0.5}))
        outline << pixelUnder(frame.at(corner));
    return outline;
}

} // namespace toroscope
