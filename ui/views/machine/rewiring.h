#pragma once

#include "ui/views/machine/cables.h"
#include "ui/views/machine/viewing.h"

#include <optional>

namespace toroscope {

/// The step at which a failure of the part stopped or killed a job; null if it harmed none. The
/// part must be down.
const Step* victimOf(const Snapshot& snapshot, PartId part);

/// A job that a failure stopped, and that started again at once on the same units.
struct Rewiring {
    JobId job{};
    PlacementPtr before;
    PlacementPtr after;
    PartId cause = 0;
    Time time{};
};

/// The one to show: that of the selected job or failed link, or else one of this very instant.
std::optional<Rewiring> rewiringToShow(const Subject& subject);

/// The old path as dashes, and the new one `progress` of the way over from it.
void drawRewiring(Scene& scene, const Subject& subject, const Rewiring& rewiring, double progress);

} // namespace toroscope
