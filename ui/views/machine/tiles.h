#pragma once

#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// Draws a machine too large for boxes as a sheet. From afar each unit is a mere point, and a row
/// of like points is one strip, so that the cost follows the pixels and not the units.
void drawTiles(Scene& scene, const Subject& subject, const Viewing& viewing);

/// The unit of a tiled scene that appears at `pixel`.
std::optional<PartId> tileAt(const Scene& scene, int unitCount, QPointF pixel);

} // namespace toroscope
