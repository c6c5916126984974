#pragma once

class QPainter;

namespace toroscope {

struct GridScene;

/// Rulers along a lone block; or numbers along the rows and columns of blocks, with a key to the
/// axes within them; or, when rotating, a name on each edge that leaves node 0.
void paintGridAxes(QPainter& painter, const GridScene& scene);

} // namespace toroscope
