#pragma once

class QPainter;

namespace toroscope {

class LabelRoom;
struct GridScene;

/// The route between the two selected nodes, its hops numbered and coloured by dimension. A message
/// has come `travelled` of the way along it, from 0 to 1, and the hops ahead are only hinted at.
void paintRoute(QPainter& painter, const GridScene& scene, double travelled, LabelRoom& room);

} // namespace toroscope
