#pragma once

#include "ui/views/machine/scene.h"

#include <QFont>

class QPainter;

namespace toroscope {

/// Gives each callout the nearest place that is clear of the picture and of the others.
void placeCallouts(Scene& scene, const QFont& font);

void paintCallouts(QPainter& painter, const Scene& scene);

} // namespace toroscope
