#pragma once

#include "core/engine/snapshot.h"

#include <QString>

namespace toroscope {

/// What a unit's three switches join, as rich text. Empty for a link.
QString switchesHtml(const Snapshot& snapshot, PartId unit, std::optional<PartId> secondNode);

} // namespace toroscope
