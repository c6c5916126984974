#pragma once

#include "ui/views/picture/subject.h"

namespace toroscope {

/// Whether the line runs through any of the placement's units.
bool runsThrough(LineId line, const Placement& placement);

/// The line that says most about a placement: one with a blocker, then one with a pass-through,
/// then the one with most of its links.
LineId mostTellingLine(const Subject& subject, const Placement& placement);

/// A link's own line; for a unit, the most telling of its three, the selected axis winning ties.
LineId mostTellingLineThrough(const Subject& subject, PartId part);

/// Whether the placement has a part on this line that is down.
bool isBrokenOn(const Subject& subject, const Placement& placement, LineId line);

} // namespace toroscope
