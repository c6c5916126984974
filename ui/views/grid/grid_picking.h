#pragma once

#include "ui/views/grid/grid_scene.h"

namespace toroscope {

/// Finds parts in a scene by geometry, which is far quicker than rendering it again.
struct GridPicker {
    const GridScene& scene;
    const NodeLooks& looks;

    std::optional<PartId> at(QPointF pixel) const;
    /// A pixel at which `at` finds the part; failing that its middle; nothing if it is not drawn.
    std::optional<QPoint> pixelFor(PartId part) const;
    /// A node's outline, large enough to see, or a link's course. Empty if it is not drawn.
    QPolygonF shapeOf(PartId part) const;
};

} // namespace toroscope
