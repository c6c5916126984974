#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/picture/subject.h"

class QPainter;

namespace toroscope {

// What is painted flat over the rendered scene, where text is sharp and needs no new render.

void paintAnnotations(QPainter& painter, const Scene& scene, const Subject& subject);

/// `doomed` when a click would fail the part.
void paintHoverOutline(QPainter& painter, const Scene& scene, const Subject& subject, PartId part,
                       bool doomed);

} // namespace toroscope
