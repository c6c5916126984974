#pragma once

namespace toroscope {

class NodeLooks;
struct GridScene;

/// Draws each block as one body in a pale open box. Only the faces that the eye can reach are
/// drawn, and a row of like faces is one polygon. If that is still too many, nodes are lumped.
void drawSolidBlocks(GridScene& scene, const NodeLooks& looks, bool moving);
/// The far walls of each block.
void drawBlockWalls(GridScene& scene);

} // namespace toroscope
