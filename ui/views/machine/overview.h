#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

#include <functional>

namespace toroscope {

/// The whole machine: its jobs or its free space, together or layer by layer.
void drawOverview(Scene& scene, const Subject& subject, const Viewing& viewing);

/// The machine behind a nearer level, its jobs turning to glass as `presence` falls from 1.
void drawBackdrop(Scene& scene, const Subject& subject, double presence,
                  const std::function<bool(PartId)>& isLeftOut);

/// How present the other jobs are beside a selected one.
inline constexpr double kGlassPresence = 0.13;

/// The holder's colour, or that of a free or failed unit.
QColor unitColour(const Subject& subject, PartId unit);

} // namespace toroscope
