#pragma once

#include "ui/views/pod/pod_scene.h"

namespace toroscope {

struct ChipHit {
    PartId chip;
    double nearness;
};

/// How near to the eye the ray through the pixel meets the box, if it does.
std::optional<double> nearnessOfBox(const Camera& camera, QPointF pixel, const Vec3& centre,
                                    const Vec3& half);
std::optional<ChipHit> podChipAt(const PodScene& scene, QPointF pixel);
std::optional<PartId> podPartAt(const PodScene& scene, QPointF pixel, bool chipsOnly);
/// A pixel at which the part is found; failing that its middle; nothing if it is not drawn.
std::optional<QPointF> pixelOfPodPart(const PodScene& scene, PartId part, bool chipsOnly);
QPolygonF outlineOfChip(const PodScene& scene, PartId chip);

} // namespace toroscope
