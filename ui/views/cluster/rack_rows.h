#pragma once

#include "ui/views/cluster/cluster_layout.h"

#include <vector>

namespace toroscope {

/// Racks that belong together, and are kept in one row if they fit in one.
struct RackSpan {
    int first;
    int last;
    int level; ///< from 1: how far above the racks its bracket or switch is drawn
};

struct RackRules {
    std::vector<RackSpan> spans{};
    int slotsPerNode = 1;
    bool isTree = false;
    /// The groups have their sides already, and square nodes.
    bool arePlanes = false;
};

/// The room that was left above and beside the racks.
struct RackRows {
    std::vector<double> tops; ///< of each row's headers
    double band = 0;          ///< the height of each level above a row
    int levels = 0;
    double gap = 0;  ///< between rows
    double left = 0; ///< of the widest row
    /// Ascending: the levels that need a column to the left of the rows.
    std::vector<int> levelsBeside;
    double column = 0;
};

/// Shapes the layout's groups as racks, and stands them in the rows that make their nodes largest.
RackRows standInRows(ClusterLayout& layout, const RackRules& rules);

} // namespace toroscope
