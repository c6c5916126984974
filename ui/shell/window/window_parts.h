#pragma once

#include "ui/features/lesson/lesson_stage.h"
#include "ui/widgets/qt_classes.h"

namespace toroscope {

class BreakpointsPanel;
class ChartStrip;
class LessonMenu;
class MachineArea;
class MachinePage;
class NetworkLab;
class Pages;
class RunControls;
class WalkPanel;

/// What the main window has made, for those that arrange it or remember how it was arranged.
struct WindowParts {
    Pages* pages = nullptr;
    RunControls* controls = nullptr;
    MachineArea* area = nullptr;
    MachinePage* page = nullptr;
    QTabWidget* panels = nullptr;
    ChartStrip* charts = nullptr;
    LessonMenu* lessons = nullptr;
    NetworkLab* lab = nullptr; ///< null until its page is first shown
    QAction* fragmentation = nullptr;
    QAction* weakSpots = nullptr;
    QAction* present = nullptr;
    WalkPanel* walk = nullptr;
    BreakpointsPanel* breakpoints = nullptr;
    LessonStage stage;
};

} // namespace toroscope
