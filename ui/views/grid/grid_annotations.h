#pragma once

class QPainter;

namespace toroscope {

class Subject;
struct GridContent;
struct GridScene;

/// What is painted flat over the rendered grid: axes, callouts, the selection, signs and the star.
void paintGridAnnotations(QPainter& painter, const GridScene& scene, const Subject& subject,
                          const GridContent& content);

} // namespace toroscope
