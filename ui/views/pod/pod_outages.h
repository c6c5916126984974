#pragma once

namespace toroscope {

struct PodScene;

/// Signs on what is down, draining or in the way; the links that failed switches have taken; and
/// the swaps of cubes. The most pressing get notes.
void drawPodOutages(PodScene& scene);

} // namespace toroscope
