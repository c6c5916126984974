#pragma once

#include "core/engine/snapshot.h"
#include "core/scenario/scenario.h"

#include <QString>

namespace toroscope {

/// The run's metrics so far and in all, and what became of its records, as rich text.
QString runHtml(const Scenario& scenario, const Snapshot& snapshot);

} // namespace toroscope
