#pragma once

#include "ui/model/selection.h"

#include <QSplitter>

class QLabel;
class QMenu;
class QTabWidget;

namespace toroscope {

class GanttView;
class HandPlacer;
class LineView;
class MachineView;
class PartView;
class ViewBar;
class Workspace;

/// The middle of the window: the machine in 3D, with a second beside it when two runs are compared,
/// and below it one line or the Gantt chart.
class MachineArea : public QSplitter {
    Q_OBJECT

public:
    MachineArea(Workspace* workspace, QMenu* viewMenu, QWidget* parent = nullptr);

    HandPlacer& handPlacer() const { return *m_placer; }
    /// The views of the shown run's parts.
    std::vector<PartView*> partViews() const;
    /// Ends every glide and finishes every picture, for a screenshot.
    void settle();

private:
    QWidget* makeScenes();
    void connectViews();
    void linkCameras();
    void suitRun();
    void showFrame();
    void mirrorSelection();
    void adoptOtherSelection();

    Workspace* m_workspace;
    Selection* m_otherSelection; ///< ids differ between runs, so the second machine has its own
    bool m_mirroring = false;
    ViewBar* m_bar;
    HandPlacer* m_placer;
    MachineView* m_scene;
    MachineView* m_otherScene;
    QLabel* m_title;
    QLabel* m_otherTitle;
    QTabWidget* m_lower;
    LineView* m_line;
    GanttView* m_gantt;
    QAction* m_both;
};

} // namespace toroscope
