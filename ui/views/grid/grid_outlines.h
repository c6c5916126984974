#pragma once

namespace toroscope {

class Subject;
struct GridContent;
struct GridScene;

/// The borders of pages, and the outlines of jobs and of what is marked.
void drawGridOutlines(GridScene& scene, const Subject& subject, const GridContent& content);

} // namespace toroscope
