#include "ui/views/grid/grid_layout.h"

#include "ui/views/picture/magnification.h"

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
    fit(block, isRotating() ? castShadow(block) : spreadBlocks(block));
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
        const double gap = way == 0 ? 0.5 + 0.16 * block.width() : 0.5 + 0.12 * block.height();
        const double step = size[way] + gap * (1 + 1.5 * level);
        m_steps[axis] = Vec3::along(way, step);
        size[way] += step * (m_grid.side(axis) - 1);
    }
    return {size[0], size[1]};
}

QSizeF GridLayout::castShadow(QSizeF block) {
    const Camera eye(m_stance.pose.azimuth, m_stance.pose.elevation);
    const auto sideAt = [this](int slot) { return m_grid.side(projection().order[slot]); };
    double radius = 0;
    for (const int side : m_grid.sides())
        radius = std::hypot(radius, (side - 1) / 2.0);

    // The light falls aslant, so that each dimension past the third sets copies of all before it
    // side by side. Only a hypercube is plain enough to hold one cube within another.
    const bool within = projection().perspective && std::ranges::max(m_grid.sides()) == 2;
    std::array<Vec3, kMaxGridAxes> slants{};
    std::array size{block.width() - 0.5, block.height() - 0.5};
    for (int slot = 3, way = 0; slot < projection().axes(); ++slot) {
        if (slot == 3 && within) {
            size = {size[0] * 1.1, size[1] * 1.1};
            continue;
        }
        // A single row of copies runs from corner to corner.
        const bool lone = projection().axes() == (within ? 5 : 4);
        slants[slot][way] = size[way] * (lone && !within ? 0.92 : 1.08);
        slants[slot][1 - way] = size[way] * (lone ? (within ? 0.5 : 0.7) : way == 0 ? -0.13 : 0.13);
        size[way] += slants[slot][way] * (sideAt(slot) - 1);
        way = 1 - way;
    }

    const double distance = radius * (within ? 1.4 : 5);
    Vec3 least(1e9, 1e9, 1e9);
    Vec3 most = least * -1;
    for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
        Turning::Point point{};
        for (int slot = 0; slot < projection().axes(); ++slot)
            point[slot] =
                m_grid.coordinate(node, projection().order[slot]) - (sideAt(slot) - 1) / 2.0;
        point = m_stance.turning.turned(point);
        const double gain = projection().perspective ? distance / (distance - point[3]) : 1;
        Vec3 spot = asSeenBy(eye, Vec3(point[0], point[1], point[2]) * gain);
        for (int slot = 3; slot < projection().axes(); ++slot)
            spot = spot + slants[slot] * point[slot];
        m_rotated.push_back(spot);
        for (int part = 0; part < 3; ++part) {
            least[part] = std::min(least[part], spot[part]);
            most[part] = std::max(most[part], spot[part]);
        }
    }
    for (Vec3& spot : m_rotated)
        spot = spot - (least + most) * 0.5;
    m_depth = most[2] - least[2];
    return {most[0] - least[0], most[1] - least[1]};
}

double GridLayout::textSize() const {
    return std::clamp(m_stance.viewport.height() / 42, 11 * letteringScale(),
                      18 * std::sqrt(letteringScale()));
}

QMarginsF GridLayout::labelRoom() const {
    if (isRotating()) return {26, 26, 26, 26};
    const int outer = projection().hidesAxes() ? 0 : projection().axes() - projection().blockAxes();
    const double text = textSize();
    if (outer == 0) return {text * 4.0, 10 + text * 0.6, text * 1.8, text * 3.6};
    const int rows = (outer + 1) / 2;
    const int columns = std::max(outer / 2, 1);
    // On the right is the key to the axes of a block.
    return QMarginsF(4 + text * 2.1 * columns, 4 + text * 1.6 * rows, text * 5,
                     outer > 1 ? 8 + text * 1.2 : 8) +
           (m_grid.isTorus() ? kBlockLoopRoom : 0);
}

void GridLayout::fit(QSizeF block, QSizeF whole) {
    m_framing = {{whole.width() / 2, 1, whole.height() / 2},
                 m_stance.viewport,
                 labelRoom(),
                 m_stance.reserved};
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
