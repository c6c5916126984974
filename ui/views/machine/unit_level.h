#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// The corners of the room that the unit's level takes.
std::vector<Vec3> unitLevelExtent(const Lattice& lattice, PartId unit);

/// One unit with its three switches standing apart, and where each of their cables leads.
void drawUnitLevel(Scene& scene, const Subject& subject, const Viewing& viewing);

} // namespace toroscope
