#pragma once

#include "ui/views/machine/viewing.h"
#include "ui/views/machine/weave.h"

#include <optional>

namespace toroscope {

/// The selected job, or the whole machine if it is being unfolded with no job selected.
std::optional<Weave> weaveToShow(const Subject& subject, const Viewing& viewing);

/// Its units as nodes, and its cables coloured by dimension.
void drawJobLevel(Scene& scene, const Subject& subject, const Viewing& viewing, const Weave& weave);

} // namespace toroscope
