#pragma once

#include "ui/views/cluster/cluster_layout.h"

#include <QPolygonF>

namespace toroscope {

/// Each leaf over a rack of its nodes, and the other switches over or beside their leaves.
void layOutTree(ClusterLayout& layout, const Cluster& cluster, int slotsPerNode);
/// On the sheet, from a switch down to one of its children.
QPolygonF courseOfCable(const SwitchPlace& parent, const SwitchPlace& child);

} // namespace toroscope
