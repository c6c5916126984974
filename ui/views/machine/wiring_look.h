#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// The links of the whole machine that the options ask for, between units that have shrunk.
void drawAllLinks(Scene& scene, const Subject& subject, const Viewing& viewing);

/// Working units as nodes, the larger and darker the more their loss would cost.
void drawHeatedUnits(Scene& scene, const Subject& subject, const Viewing& viewing);

} // namespace toroscope
