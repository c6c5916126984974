#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/legend.h"
#include "ui/views/scene/scene_options.h"

#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace toroscope {

/// For Details: a node's slots, its group and the switches above it, or what a switch joins.
QString clusterPartHtml(const Snapshot& snapshot, PartId part, std::optional<PartId> secondNode);
/// Where the part is, for the hover text; each line follows a line break.
QString clusterHoverDetail(const Snapshot& snapshot, PartId part);
/// `notes` are those of the frame.
std::vector<LegendRow> clusterLegendOf(const Subject& subject, const SceneOptions& options,
                                       std::span<const LegendRow> notes);

} // namespace toroscope
