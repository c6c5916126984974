#pragma once

#include "ui/views/machine/scene.h"

#include <functional>

namespace toroscope {

/// Adds a ruler with position numbers along an outer edge of the box, for each axis.
void addRulers(Scene& scene, const Vec3& middle, const Vec3& half,
               const std::function<bool(int axis, int position)>& isShown);

/// The same for the machine, or for the outer layers when they lie side by side.
void addMachineRulers(Scene& scene);

} // namespace toroscope
