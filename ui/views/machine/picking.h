#pragma once

#include "ui/views/machine/scene.h"

namespace toroscope {

struct Hit {
    PartId part;
    Vec3 point; ///< where the ray from the eye meets it
};

/// Casts rays into a scene, which is far quicker in software than rendering it again to pick.
struct Picker {
    const Scene& scene;
    int unitCount;
    bool unitsOnly;

    std::optional<Hit> at(QPointF pixel) const;
    /// A pixel at which `at` finds the part; failing that its middle; nothing if it is not drawn.
    std::optional<QPoint> pixelOf(PartId part) const;
};

} // namespace toroscope
