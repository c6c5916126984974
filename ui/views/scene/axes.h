#pragma once

class QPainter;

namespace toroscope {

struct Scene;

/// Paints a ruler with position numbers along an outer edge of the machine for each axis.
void paintAxes(QPainter& painter, const Scene& scene);

} // namespace toroscope
