#pragma once

#include "ui/model/selection.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class GanttView;
class GridBar;
class HandPlacer;
class LineView;
class PartView;
class RunPane;
class ViewBar;
class Workspace;
struct Snapshot;

/// The machine in 3D, with a second beside it when two runs are compared. It also makes and feeds
/// the tabs with one line and the Gantt chart, which its owner must lay out.
class MachineArea : public QWidget {
    Q_OBJECT

public:
    MachineArea(Workspace* workspace, QMenu* viewMenu, QWidget* parent = nullptr);

    ViewBar* bar() const { return m_bar; }
    GridBar* gridBar() const { return m_gridBar; }
    RunPane* pane() const { return m_pane; }
    RunPane* otherPane() const { return m_otherPane; }
    QTabWidget* lowerTabs() const { return m_lower; }
    LineView* line() const { return m_line; }
    GanttView* gantt() const { return m_gantt; }
    QAction* sideBySide() const { return m_both; }
    QAction* ganttShown() const { return m_ganttShown; }
    HandPlacer& handPlacer() const { return *m_placer; }
    /// The views of the shown run's parts.
    std::vector<PartView*> partViews() const;
    /// Whether the machine needs the room that the Gantt chart would take.
    bool showsLargeGrid() const { return m_largeGrid; }
    bool wantsLowerTabs() const;
    /// With no right-click menus, and no way to the Gantt chart or by it to another time.
    void setOnlyForLooking(bool only);
    /// Ends every glide and finishes every picture, for a screenshot.
    void settle();

signals:
    /// The machines or the lower tabs may want another share of the window.
    void needsChanged();

private:
    void layOutScenes();
    void connectViews();
    void connectBars();
    void passGridOptions();
    void suitRun();
    void suitBars(const Snapshot& shown, const Snapshot* other);
    void showFrame();
    void mirrorSelection(const Selection& from);

    Workspace* m_workspace;
    Selection* m_otherSelection; ///< ids differ between runs, so the second machine has its own
    bool m_mirroring = false;
    ViewBar* m_bar;
    GridBar* m_gridBar;
    HandPlacer* m_placer;
    RunPane* m_pane;
    RunPane* m_otherPane;
    QTabWidget* m_lower;
    LineView* m_line;
    GanttView* m_gantt;
    QAction* m_both;
    QAction* m_ganttShown; ///< on a grid, which has no line view
    bool m_largeGrid = false;
    bool m_onlyForLooking = false;
};

} // namespace toroscope
