#pragma once

namespace toroscope {

struct PodScene;

/// One switch as a disc, with each cube's two ports on its rim and its circuits inside; and in the
/// column, the spot of a cube's faces that it serves.
void drawSwitchInside(PodScene& scene);

} // namespace toroscope
