#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene.h"

class QPainter;

namespace toroscope {

// What is painted flat over the rendered scene, where text is sharp and needs no new render.

/// The axes, the selected unit and line, the signs, the lens's rim and the switches' labels.
void paintAnnotations(QPainter& painter, const Scene& scene, const Subject& subject);
/// `doomed` when a click would fail the part.
void paintHoverOutline(QPainter& painter, const Scene& scene, const Subject& subject, PartId part,
                       bool doomed);

} // namespace toroscope
