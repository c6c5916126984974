#pragma once

#include "core/lab/topology/routing.h"
#include "core/lab/topology/topology_report.h"
#include "ui/features/netlab/graph/graph_drawing.h"

namespace toroscope {

using TopologyAccountPtr = std::shared_ptr<const topology::Account>;

/// What the user has asked to see of a network.
struct ExhibitMarks {
    std::optional<int> from; ///< alone, its distance shells
    std::optional<int> to;   ///< with `from`, a route
    bool cut = false;
    bool loads = false;
    std::optional<topology::RoutingTable> table; ///< that the route follows, as edited
};

struct ExhibitPicture {
    GraphDrawing drawing;
    QString caption; ///< rich text: what the colours mean, and what they show
};

bool isSmallEnoughToDraw(const topology::Graph& graph);
/// May be slow, and may run on any thread.
ExhibitPicture pictureOfExhibit(const TopologyAccountPtr& account, const ExhibitMarks& marks);

} // namespace toroscope
