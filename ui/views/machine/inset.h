#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/picture/subject.h"

#include <vector>

namespace toroscope {

// Small pictures in the column beside the machine. Each takes its room from `Scene::column`.

/// The head of the queue: at the machine's own scale, or if that is too large, inside a model of
/// it.
void drawHeadOfQueue(Scene& scene, const Subject& subject);

/// A model of the machine that shows where these units are. Returns whether it had room.
bool drawLocator(Scene& scene, const Subject& subject, const std::vector<PartId>& units,
                 const QColor& colour, const QString& title = "Where it is");

} // namespace toroscope
