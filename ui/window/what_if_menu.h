#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace toroscope {

class MachineArea;
class Workspace;

/// Everything that changes a run by hand: undo, jobs, and the tools for breaking things.
class WhatIfMenu : public QObject {
    Q_OBJECT

public:
    WhatIfMenu(Workspace* workspace, QMenu* menu, MachineArea* area, QWidget* window);

    /// For the Failures panel to show as buttons.
    const QList<QAction*>& failureTools() const { return m_failureTools; }

private:
    void addJobCommands(QMenu* menu);
    void addFailureCommands(QMenu* menu);
    void askForJob();
    void refresh();

    Workspace* m_workspace;
    MachineArea* m_area;
    QWidget* m_window;
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_place = nullptr;
    QAction* m_kill = nullptr;
    QAction* m_toggle = nullptr;
    QAction* m_breakTool = nullptr;
    QList<QAction*> m_failureTools;
};

} // namespace toroscope
