#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// The share of the picture's height that the line takes. The machine has the rest, below it.
inline constexpr double kLineShare = 0.6;

/// The selected line, slid out of the machine. `home` is the camera when the level is wholly open
/// and the user has not moved it.
void drawLineLevel(Scene& scene, const Subject& subject, const Viewing& viewing,
                   const Camera& home);

} // namespace toroscope
