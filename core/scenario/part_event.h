#pragma once

#include "core/scenario/event.h"

namespace toroscope {

/// An event on parts, as it would be in that run: with its dates, ranges and host names resolved.
/// Throws InputError, blaming the event's origin.
TimedEvent timedEventOf(const Event& event, const RunSetup& setup);

} // namespace toroscope
