#pragma once

namespace toroscope {

struct PodScene;

/// Every cube where it stands, with what is in it and its names; and the jobs that are moving.
void drawPodCubes(PodScene& scene);

} // namespace toroscope
