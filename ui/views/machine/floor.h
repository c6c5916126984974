#pragma once

#include "ui/views/machine/scene.h"

namespace toroscope {

/// What the units stand on and in: the machine's floor and frame, or a plate under each layer.
void drawFloor(Scene& scene, double opacity = 1);

/// The edges of a box, but for the three that meet nearest to the eye.
void drawFrame(Sketch& sketch, const Vec3& middle, const Vec3& half, const Pen& pen);

} // namespace toroscope
