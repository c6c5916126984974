#pragma once

#include <functional>

class QWidget;

namespace toroscope {

class ChartStrip;
class GanttView;
class GuardedFiles;
class LineView;
class RunPane;
class WalkPanel;
class Workspace;
struct LessonStage;

/// The parts of a window that an export draws on.
struct ExportSource {
    QWidget& window;
    Workspace& workspace;
    const GuardedFiles& files;
    RunPane& pane;
    RunPane& otherPane;
    LineView& line;
    GanttView& gantt;
    ChartStrip& charts;
    WalkPanel& walk;
    /// Whether the window has caught up with what was asked of it.
    std::function<bool()> isSettled;
    std::function<void()> finishPictures;

    // For the steps of a lesson.
    const LessonStage& stage;
    QWidget& panels;
    /// Null while the machine is shown.
    std::function<QWidget*()> labOnShow;
};

} // namespace toroscope
