#pragma once

namespace toroscope {

struct PodScene;

/// Draws and names everything in a scene that has only its layout.
void buildPodScene(PodScene& scene);

} // namespace toroscope
