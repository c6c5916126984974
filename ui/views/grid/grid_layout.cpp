#include "ui/views/grid/grid_layout.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

Vec3 asSeenBy(const Camera& eye, const Vec3& direction) {
    return {dot(direction, eye.right), -dot(direction, eye.up), -dot(direction, eye.toward)};
}

} // namespace

GridLayout::GridLayout(Grid grid, Stance stance)
    : m_grid(std::move(grid)), m_stance(std::move(stance)) {
    const QSizeF block = shapeBlock();
    fit(block, isRotating() ? castShadow() : spreadBlocks(block));
}

QSizeF GridLayout::shapeBlock() {
    const bool flat = projection().isFlat();
    const Camera eye =
        flat ? Camera(0, 90) : Camera(m_stance.pose.azimuth, m_stance.pose.elevation);
    for (int slot = 0; slot < 3; ++slot) {
        Direction& direction = m_directions[slot];
        direction.step = direction.edge = asSeenBy(eye, Vec3::along(slot));
        if (slot >= projection().blockAxes()) continue;
        direction.side = m_grid.side(projection().order[slot]);
        direction.stride = m_grid.stride(projection().order[slot]);
    }
    const auto span = [this](int part, int firstSlot) {
        double sum = 0;
        for (int slot = 0; slot < 3; ++slot) {
            const auto& [side, stride, step, edge] = m_directions[slot];
            sum +=
                std::abs(edge[part]) + (slot < firstSlot ? 0 : std::abs(step[part]) * (side - 1));
        }
        return sum;
    };
    if (!flat && !isRotating() && m_stance.explode > 0) {
        Vec3& step = m_directions[0].step;
        const Vec3 clear(std::copysign(span(0, 1) + 0.3, step[0]), 0, step[2]);
        step = step + (clear - step) * m_stance.explode;
    }
    for (int slot = 0; slot < projection().blockAxes(); ++slot)
        m_steps[projection().order[slot]] = m_directions[slot].step;
    m_depth = span(2, 0);
    return {span(0, 0), span(1, 0)};
}

QSizeF GridLayout::spreadBlocks(QSizeF block) {
    std::array size{block.width(), block.height()};
    const int first = projection().blockAxes();
    for (int slot = first; !projection().hidesAxes() && slot < projection().axes(); ++slot) {
        const int axis = projection().order[slot];
        const int way = projection().runsAcross(slot) ? 0 : 1;
        // Groups of blocks stand farther apart than blocks. There is more room across than down.
        const int level = (slot - first) / 2;
        const double gap = way == 0 ? 0.5 + 0.16 * block.width() : 0.5 + 0.05 * block.height();
        const double step = size[way] + gap * (1 + 1.5 * level);
        m_steps[axis] = Vec3::along(way, step);
        size[way] += step * (m_grid.side(axis) - 1);
    }
    return {size[0], size[1]};
}

QSizeF GridLayout::castShadow() {
    const Camera eye(m_stance.pose.azimuth, m_stance.pose.elevation);
    double radius = 0;
    for (const int side : m_grid.sides())
        radius = std::hypot(radius, (side - 1) / 2.0);
    double reach = 0;
    for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
        Turning::Point point{};
        for (int slot = 0; slot < projection().axes(); ++slot) {
            const int axis = projection().order[slot];
            point[slot] = m_grid.coordinate(node, axis) - (m_grid.side(axis) - 1) / 2.0;
        }
        const Vec3 shadow = m_stance.turning.shadowOf(point, radius, projection().perspective);
        m_rotated.push_back(asSeenBy(eye, shadow));
        reach = std::max(reach, std::sqrt(dot(shadow, shadow)));
    }
    m_depth = 2 * reach;
    return {2 * reach, 2 * reach};
}

QMarginsF GridLayout::labelRoom() const {
    if (isRotating()) return {14, 14, 14, 14};
    const int outer = projection().hidesAxes() ? 0 : projection().axes() - projection().blockAxes();
    const double text = std::clamp(m_stance.viewport.height() / 42, 11.0, 18.0);
    if (outer == 0) return {text * 4.4, 10, text * 1.6, text * (projection().isFlat() ? 3.6 : 2.6)};
    const int rows = (outer + 1) / 2;
    const int columns = std::max(outer / 2, 1);
    return {8 + text * 2.1 * columns, 8 + text * 1.6 * rows, 8 + text * 1.4,
            outer > 1 ? 8 + text * 1.2 : 8};
}

void GridLayout::fit(QSizeF block, QSizeF whole) {
    // A low, wide picture passes over the legend, and needs the width.
    QMarginsF reserved = m_stance.reserved;
    reserved.setLeft(reserved.left() * std::clamp(3 - whole.width() / whole.height(), 0.0, 1.0));
    m_framing = {
        {whole.width() / 2, 1, whole.height() / 2}, m_stance.viewport, reserved + labelRoom()};
    const Camera camera = m_framing.cameraFor(m_stance.pose);
    const QPointF middle = camera.project({});
    m_pitch = camera.scale;
    m_depth = (m_depth + 1) * m_pitch + 20;
    m_bounds.setSize(whole * m_pitch);
    m_bounds.moveCenter(middle);

    m_origin = {middle.x(), middle.y(), 0};
    for (Vec3& spot : m_rotated)
        spot = m_origin + spot * m_pitch;
    for (int axis = 0; axis < m_grid.axes(); ++axis) {
        m_steps[axis] = m_steps[axis] * m_pitch;
        m_origin = m_origin - m_steps[axis] * ((m_grid.side(axis) - 1) / 2.0);
    }
    QPointF blockMiddle;
    for (auto& [side, stride, step, edge] : m_directions) {
        step = step * m_pitch;
        edge = edge * m_pitch;
        blockMiddle += pixelOf(step) * ((side - 1) / 2.0);
    }
    // A long line of nodes would otherwise be too thin to see.
    constexpr double kThinnestLine = 16;
    if (projection().axes() == 1 && m_pitch < kThinnestLine) {
        m_directions[1].edge = m_directions[1].step = {0, -kThinnestLine, 0};
        block.setHeight(kThinnestLine / m_pitch);
    }
    m_blockBounds.setSize(block * m_pitch);
    m_blockBounds.moveCenter(blockMiddle);
}

bool GridLayout::isBlockAxis(int axis) const {
    const std::vector<int>& order = projection().order;
    return std::ranges::find(order, axis) - order.begin() < projection().blockAxes();
}

Vec3 GridLayout::spotOf(PartId node) const {
    if (isRotating()) return m_rotated[node];
    Vec3 spot = m_origin;
    for (const int axis : projection().order)
        spot = spot + m_steps[axis] * m_grid.coordinate(node, axis);
    return spot;
}

PartId GridLayout::standIn(PartId node) const {
    if (!projection().hidesAxes()) return node;
    PartId moved = node;
    for (int slot = projection().blockAxes(); slot < projection().axes(); ++slot) {
        const int axis = projection().order[slot];
        moved += (m_grid.coordinate(m_stance.sliceNode, axis) - m_grid.coordinate(node, axis)) *
                 m_grid.stride(axis);
    }
    return moved;
}

std::array<QPointF, 6> GridLayout::silhouette(QPointF centre, double size) const {
    const auto nearHalf = [&](int slot) {
        const Vec3& edge = m_directions[slot].edge;
        return pixelOf(edge) * std::copysign(size / 2, -edge[2]);
    };
    const QPointF x = nearHalf(0);
    const QPointF y = nearHalf(1);
    const QPointF z = nearHalf(2);
    return {centre + x + y - z, centre + x - y - z, centre + x - y + z,
            centre - x - y + z, centre - x + y + z, centre - x + y - z};
}

bool GridLayout::cubeCovers(QPointF offset, double size) const {
    // The silhouette's sides run along the cube's edges.
    return std::ranges::all_of(m_directions, [&](const Direction& along) {
        const QPointF normal(-along.edge[1], along.edge[0]);
        double reach = 1e-6;
        for (const Direction& other : m_directions)
            reach += std::abs(QPointF::dotProduct(pixelOf(other.edge), normal)) * size / 2;
        return std::abs(QPointF::dotProduct(offset, normal)) <= reach;
    });
}

std::vector<GridLayout::Block> GridLayout::blocksIn(const QRectF& area) const {
    if (isRotating()) return {};
    std::vector<Block> blocks{{standIn(0), m_origin}};
    for (int slot = projection().blockAxes();
         !projection().hidesAxes() && slot < projection().axes(); ++slot) {
        const int axis = projection().order[slot];
        const std::size_t count = blocks.size();
        for (int at = 1; at < m_grid.side(axis); ++at)
            for (std::size_t index = 0; index < count; ++index)
                blocks.push_back({blocks[index].first + at * m_grid.stride(axis),
                                  blocks[index].spot + m_steps[axis] * at});
    }
    std::erase_if(blocks, [&](const Block& block) { return !boundsOf(block).intersects(area); });
    return blocks;
}

} // namespace toroscope
