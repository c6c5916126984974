#pragma once

#include "core/scenario/event.h"

#include <span>
#include <string>
#include <vector>

namespace toroscope {

/// The names, such as "each-link" and "each-z-plane", that stand for every target of a kind.
std::vector<std::string> targetKinds(const Machine& machine, Action action);

/// Whether it is an outage, which could come at any moment of a run.
bool canHappenWhenever(Action action);

/// An event like `model` for each of the targets, once, with any kind written out. Throws
/// InputError.
std::vector<TimedEvent> eventsOnTargets(const RunSetup& setup, Event model,
                                        std::span<const std::string> targets);

} // namespace toroscope
