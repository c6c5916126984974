#pragma once

namespace toroscope {

struct PodScene;

/// Up to so many cubes, every wrap-around is drawn. Beyond, only those on the near sides are.
inline constexpr int kMostCubesFullyWrapped = 4;

/// The optical links of the torus whose cubes have come together.
void drawTorusLinks(PodScene& scene);

} // namespace toroscope
