#pragma once

#include "core/machine/parts.h"

class QPainter;

namespace toroscope {

struct PodScene;

/// Down the column, for as long as they leave room for a legend of so many rows. With no column,
/// the first note of a failure takes the heading's place.
void placePodNotes(PodScene& scene, std::size_t legendRows);
/// All that lies flat over the rendered scene, but the legend.
void paintPodAnnotations(QPainter& painter, const PodScene& scene);
void paintPodHover(QPainter& painter, const PodScene& scene, PartId part, bool doomed);

} // namespace toroscope
