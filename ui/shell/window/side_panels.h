#pragma once

#include "ui/widgets/qt_classes.h"

#include <QStackedWidget>

namespace toroscope {

class BreakpointsPanel;
class JobTable;
class SharingSplitter;
class WalkPanel;
class Workspace;

/// The tabs beside the machine, and the form of all settings that opens in their place.
class SidePanels : public QStackedWidget {
    Q_OBJECT

public:
    /// `failureTools` get a button each.
    SidePanels(Workspace* workspace, const QList<QAction*>& failureTools, QMenu* viewMenu);

    QTabWidget* tabs() const { return m_tabs; }
    JobTable* jobs() const { return m_jobs; }
    BreakpointsPanel* breakpoints() const { return m_breakpoints; }
    WalkPanel* walk() const { return m_walk; }
    QAction* allSettings() const { return m_allSettings; }
    /// Whether the page on show has long lists.
    bool wantsHeight() const;
    /// Whether it is the pseudo-code of a grid's allocator.
    bool showsWalk() const;
    /// For a lesson: the table of jobs, and all the other tabs.
    void offer(bool jobs, bool panels);

signals:
    void pageChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeDetails(QMenu* viewMenu);
    void freeHiddenTabs();
    void turnTo(int tab);

    Workspace* m_workspace;
    QTabWidget* m_tabs;
    JobTable* m_jobs;
    QWidget* m_inspector;
    SharingSplitter* m_details = nullptr;
    QStackedWidget* m_decisions;
    WalkPanel* m_walk;
    BreakpointsPanel* m_breakpoints = nullptr;
    QAction* m_allSettings;
    bool m_offersTabs = true;
};

} // namespace toroscope
