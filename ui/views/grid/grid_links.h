#pragma once

namespace toroscope {

class Subject;
struct GridContent;
struct GridScene;

/// Draws the links that there is room for and those that are down or weak, and lists the callouts.
void drawGridLinks(GridScene& scene, const Subject& subject, const GridContent& content);

} // namespace toroscope
