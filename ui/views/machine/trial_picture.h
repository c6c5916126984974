#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// Whether the head's trial gets a machine of its own, beside the free space. Laid over the holes
/// of a block, neither could be read.
bool triesHeadApart(const Subject& subject, const SceneOptions& options);

/// That second machine, as far as it has slid out: the head's shape, and what stands in its way.
void drawTrialApart(Scene& scene, const Subject& subject, const Viewing& viewing);

} // namespace toroscope
