#pragma once

namespace toroscope {

struct PodScene;

/// A rack behind each cube's place, with its name, and a rim if it is broken or marked.
void drawPodRacks(PodScene& scene);
/// The slice that the first waiting job needs, at the top of the column.
void drawPodQueueHead(PodScene& scene);
/// The planes and axes of the cube that is opened.
void labelOpenedCube(PodScene& scene);

} // namespace toroscope
