#pragma once

namespace toroscope {

class NodeLooks;
struct GridScene;

/// Each node as a cube of its own, or in the rotating projection as a ball.
void drawLooseNodes(GridScene& scene, const NodeLooks& looks);
/// Each node as a dot in flight; on a large machine, a scattered sample of them.
void drawNodesInTransit(GridScene& scene, const NodeLooks& looks);

} // namespace toroscope
