#include "core/machine/slurm/cluster_machine.h"
#include "ui/views/cluster/cluster_sheet.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

/// How far towards the eye a ray leaves a box round the origin, if it meets it.
std::optional<double> exitFromBox(const Vec3& from, const Vec3& toward, const Vec3& half) {
    double entry = -1e9;
    double exit = 1e9;
    for (int axis = 0; axis < 3; ++axis) {
        const double pace = std::abs(toward[axis]) < 1e-9 ? 1e-9 : toward[axis];
        const double middle = -from[axis] / pace;
        entry = std::max(entry, middle - half[axis] / std::abs(pace));
        exit = std::min(exit, middle + half[axis] / std::abs(pace));
    }
    return entry <= exit ? std::optional(exit) : std::nullopt;
}

} // namespace

std::optional<PartId> ClusterSheet::partAt(QPointF pixel) const {
    for (const HostGroup& group : m_layout.groups)
        if (pixelsOf(group.box).contains(pixel))
            return isInDepth() ? unitInTorus(group, pixel) : unitOnFront(group, pixel);
    // The gaps between narrow racks cannot be seen well enough to be avoided.
    for (const HostGroup& group : m_layout.groups)
        if (m_layout.form == ClusterLayout::Form::Racks &&
            pixelsOf(group.box).adjusted(-2, 0, 2, 0).contains(pixel))
            return unitOnFront(group, pixel);
    return switchAt(pixel);
}

std::optional<PartId> ClusterSheet::switchAt(QPointF pixel) const {
    double least = 4; // pixels, since a switch may be smaller than the hand is steady
    std::optional<PartId> nearest;
    for (int index = 0; index < std::ssize(m_layout.switches); ++index) {
        const QRectF box = pixelsOf(m_layout.switches[index].box);
        const double miss = std::max({box.left() - pixel.x(), pixel.x() - box.right(),
                                      box.top() - pixel.y(), pixel.y() - box.bottom()});
        if (miss >= least) continue;
        least = miss;
        nearest = asCluster(m_machine).partOfSwitch(index);
    }
    return nearest;
}

std::optional<PartId> ClusterSheet::unitOnFront(const HostGroup& group, QPointF pixel) const {
    const auto cellAt = [](double place, int count) {
        return std::clamp(static_cast<int>(place), 0, count - 1);
    };
    const NodeFace front = frontOf(group);
    const QPointF offset = pixel - pixelUnder(front.origin);
    QPointF place(offset.x() / front.cellSize().width(), offset.y() / front.cellSize().height());
    if (front.isRing()) {
        const double radius = std::hypot(offset.x(), offset.y());
        if (radius < front.innerRadius || radius > front.outerRadius) return std::nullopt;
        const double turns = std::atan2(-offset.x(), offset.y()) / (2 * std::numbers::pi) + 0.5;
        place = {turns * front.columns, 0};
    }
    const int column = cellAt(place.x(), front.columns);
    const int cell = column / m_slots + group.sides[0] * cellAt(place.y(), front.rows);
    if (group.hosts[cell] == NodeTorus::kNoHost) return std::nullopt;
    if (!showsNodesApart()) return unitAt(group.hosts[cell], column % m_slots);
    const NodeFace node = slotsOfNode(group, cell);
    return unitAt(group.hosts[cell],
                  cellAt((pixel.x() - node.origin[0]) / node.across[0], m_slots));
}

/// The nearest solid or dot of a free node, or else the nearest glass.
std::optional<PartId> ClusterSheet::unitInTorus(const HostGroup& torus, QPointF pixel) const {
    const QPointF offset = (pixel - pixelUnder(frameOf(torus).corner)) / m_torusPitch;
    const Vec3 ray = m_turn.right * offset.x() - m_turn.up * offset.y();
    std::optional<PartId> best;
    std::pair<bool, double> bestRank;
    for (int cell = 0; cell < std::ssize(torus.hosts); ++cell) {
        const Xyz at = positionInGroup(torus, cell);
        const Vec3 from = ray - Vec3(at[0] + 0.5, at[1] + 0.5, at[2] + 0.5);
        if (torus.hosts[cell] == NodeTorus::kNoHost ||
            !exitFromBox(from, m_turn.toward, {0.5, 0.5, 0.5}))
            continue;
        for (int slot = 0; slot < m_slots; ++slot) {
            const PartId unit = unitAt(torus.hosts[cell], slot);
            const NodePaint::Body body = m_looks.paints[m_looks.paintOf[unit]].body;
            const double half = body == NodePaint::Body::Empty ? 0.18 : 0.5;
            const auto exit =
                exitFromBox(from - Vec3::along(0, (slot + 0.5) / m_slots - 0.5), m_turn.toward,
                            {std::min(half, 0.5 / m_slots), half, half});
            if (!exit) continue;
            const std::pair rank(body != NodePaint::Body::Glass, *exit);
            if (best && rank <= bestRank) continue;
            best = unit;
            bestRank = rank;
        }
    }
    return best;
}

} // namespace toroscope
