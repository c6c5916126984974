#pragma once

class QPainter;

namespace toroscope {

class Subject;
struct GridScene;

/// A card at the selected link, with a row of envelopes for each job that sends over it in its
/// busier direction. Each row is as long as that job's part of the load.
void paintLinkMessages(QPainter& painter, const GridScene& scene, const Subject& subject);

} // namespace toroscope
