#pragma once

class QPainter;

namespace toroscope {

class Subject;
struct GridContent;
struct GridScene;

/// What is painted flat over the rendered grid: axes, labels, callouts, the selection, signs and
/// the insets. A page or a message on its way has come `travelled` of it, from 0 to 1.
void paintGridAnnotations(QPainter& painter, const GridScene& scene, const Subject& subject,
                          const GridContent& content, double travelled);

} // namespace toroscope
