#pragma once

namespace toroscope {

struct GridScene;

/// Joins each nested block to the next across and down with one band, which stands for the links
/// of all their nodes. On a torus it loops back from the last block to the first.
void drawBlockLinks(GridScene& scene, bool inColour);

} // namespace toroscope
