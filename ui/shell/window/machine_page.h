#pragma once

#include "ui/features/lesson/lesson_stage.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class ChartStrip;
class MachineArea;
class SharingSplitter;
class SidePanels;
class TimeView;
class TimelineBar;
class Workspace;

/// The Machine workspace: the machine, a column of settings, panels, charts and one line beside it,
/// and the timeline below. It alone decides which of them show, and how large.
class MachinePage : public QWidget {
    Q_OBJECT

public:
    enum class Presenting { No, MachineAlone, WithCharts };

    MachinePage(Workspace* workspace, MachineArea* area, SidePanels* panels, QMenu* runMenu,
                QMenu* viewMenu);

    ChartStrip* charts() const { return m_charts; }
    QAction* chartsShown() const { return m_chartsShown; }
    QAction* fragmentationShown() const { return m_fragmentationShown; }
    std::vector<TimeView*> timeViews() const;
    void stage(const StageExtras& extras);
    void setPresenting(Presenting presenting);

private:
    void connectCharts(QMenu* viewMenu);
    QWidget* makeTimeRow();
    bool wants(const char* extra) const;
    /// In place of the line view.
    bool choseGantt() const;
    bool hasLineBelow() const;
    void arrange();
    QList<int> shareWidth(int room) const;
    QList<int> shareSide(int room) const;

    Workspace* m_workspace;
    MachineArea* m_area;
    SidePanels* m_panels;
    ChartStrip* m_charts;
    TimelineBar* m_timeline;
    QWidget* m_settings;
    QWidget* m_program;
    QWidget* m_lineBeside; ///< one of these two holds the line view and the Gantt chart
    QWidget* m_lineBelow;
    QWidget* m_side;
    QWidget* m_timeRow = nullptr;
    SharingSplitter* m_sideRows = nullptr;
    SharingSplitter* m_machineRows = nullptr;
    SharingSplitter* m_columns = nullptr;
    QAction* m_chartsShown = nullptr;
    QAction* m_fragmentationShown = nullptr;
    StageExtras m_extras;
    Presenting m_presenting = Presenting::No;
};

} // namespace toroscope
