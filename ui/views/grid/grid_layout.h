#pragma once

#include "ui/views/grid/projection.h"
#include "ui/views/grid/turning.h"
#include "ui/views/scene/camera.h"

namespace toroscope {

/// All that decides where a grid's nodes are drawn.
struct Stance {
    Projection projection;
    PartId sliceNode = 0; ///< any node of the slice
    Turning turning{};
    double explode = 0;
    CameraPose pose{};
    QSizeF viewport{};
    QMarginsF reserved{}; ///< for the legend and the panels
};

inline QPointF pixelOf(const Vec3& spot) {
    return {spot[0], spot[1]};
}

/// Pixels round a sheet of blocks, for the loops of a torus.
inline constexpr double kBlockLoopRoom = 13;

/// Where each node is drawn. A *spot* is in pixels: right, down, and away from the eye.
///
/// Blocks stand side by side in the plane of the screen, and each turns about its own middle. So
/// however the camera orbits, no block hides another.
class GridLayout {
public:
    /// One of a block's three directions. Those that it lacks have a side of 1.
    struct Direction {
        int side = 1;
        int stride = 0;
        Vec3 step; ///< from a node to the next
        Vec3 edge; ///< of a node's cube; the same, unless exploded
    };
    struct Block {
        PartId first;
        Vec3 spot; ///< of its first node
    };

    GridLayout(Grid grid, Stance stance);

    const Grid& grid() const { return m_grid; }
    const Stance& stance() const { return m_stance; }
    const Projection& projection() const { return m_stance.projection; }
    const Framing& framing() const { return m_framing; }
    bool isRotating() const { return projection().kind == Projection::Kind::Rotating; }
    bool isExploded() const { return m_directions[0].step != m_directions[0].edge; }
    /// Pixels between neighbours, before foreshortening.
    double pitch() const { return m_pitch; }
    /// More than the distance from the nearest spot to the farthest.
    double depth() const { return m_depth; }
    const std::array<Direction, 3>& directions() const { return m_directions; }
    const Vec3& stepAlong(int axis) const { return m_steps[axis]; }
    bool isBlockAxis(int axis) const {
        return projection().slotOf(axis) < projection().blockAxes();
    }
    /// The size of the numbers along the axes, in pixels.
    double textSize() const;
    QRectF bounds() const { return m_bounds; }
    QRectF boundsOf(const Block& block) const {
        return m_blockBounds.translated(pixelOf(block.spot));
    }

    /// A hidden node has the spot of the one that stands for it.
    Vec3 spotOf(PartId node) const;
    /// The node in the slice that has the same coordinates in the block; itself if none is hidden.
    PartId standIn(PartId node) const;
    /// False only for a node outside the slice. A collapsed one is present in its cell.
    bool isPresent(PartId node) const {
        return projection().kind != Projection::Kind::Slice || standIn(node) == node;
    }
    /// The six corners round a cube of that size, where 1 is the pitch.
    std::array<QPointF, 6> silhouette(QPointF centre, double size) const;
    bool cubeCovers(QPointF offset, double size) const;

    std::vector<Block> blocksIn(const QRectF& area) const;
    /// Calls `visit(node, spot)` for each node drawn with its middle in `area`.
    template <typename Visit>
    void forEachNodeIn(const QRectF& area, Visit&& visit) const {
        const auto offer = [&, left = area.left(), right = area.right(), top = area.top(),
                            bottom = area.bottom()](PartId node, const Vec3& spot) {
            if (spot[0] >= left && spot[0] <= right && spot[1] >= top && spot[1] <= bottom)
                visit(node, spot);
        };
        for (PartId node = 0; node < std::ssize(m_rotated); ++node)
            offer(node, m_rotated[node]);
        const auto& [a, b, c] = m_directions;
        for (const Block& block : blocksIn(area))
            for (int k = 0; k < c.side; ++k)
                for (int j = 0; j < b.side; ++j) {
                    const PartId first = block.first + j * b.stride + k * c.stride;
                    const Vec3 start = block.spot + b.step * j + c.step * k;
                    for (int i = 0; i < a.side; ++i)
                        offer(first + i * a.stride, start + a.step * i);
                }
    }

private:
    // Each lays the nodes out with a pitch of 1 round the origin, and returns the size.
    QSizeF shapeBlock();
    QSizeF spreadBlocks(QSizeF block);
    QSizeF castShadow(QSizeF block);
    QMarginsF labelRoom() const;
    void fit(QSizeF block, QSizeF whole);

    Grid m_grid;
    Stance m_stance;
    Framing m_framing;
    double m_pitch = 1;
    double m_depth = 0;
    std::array<Direction, 3> m_directions;
    std::array<Vec3, kMaxGridAxes> m_steps{};
    Vec3 m_origin; ///< the spot of node 0
    QRectF m_bounds;
    QRectF m_blockBounds; ///< from the block's first node
    std::vector<Vec3> m_rotated;
};

} // namespace toroscope
