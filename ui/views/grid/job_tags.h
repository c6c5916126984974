#pragma once

class QPainter;

namespace toroscope {

class LabelRoom;
class Subject;
struct GridContent;
struct GridScene;

/// Names each job where it is in sight and there is room, the largest first.
void paintJobTags(QPainter& painter, const GridScene& scene, const Subject& subject,
                  const GridContent& content, LabelRoom& room);

} // namespace toroscope
