#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// How the camera frames the level that is open, or is opening.
Framing framingOf(const Subject& subject, const Viewing& viewing);

Scene buildScene(const Subject& subject, const Viewing& viewing);

} // namespace toroscope
