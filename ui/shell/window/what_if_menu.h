#pragma once

#include "ui/widgets/qt_classes.h"

#include <QObject>

namespace toroscope {

class FailureTools;
class MachineArea;
class Workspace;

/// Everything that changes a run by hand: undo, jobs, and the tools for breaking things.
class WhatIfMenu : public QObject {
    Q_OBJECT

public:
    WhatIfMenu(Workspace* workspace, QMenu* menu, MachineArea* area, QWidget* window);

    const FailureTools& failureTools() const { return *m_failureTools; }

private:
    void addJobCommands(QMenu* menu);
    void askForJob();
    void refresh();

    Workspace* m_workspace;
    MachineArea* m_area;
    QWidget* m_window;
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_place = nullptr;
    QAction* m_kill = nullptr;
    FailureTools* m_failureTools = nullptr;
};

} // namespace toroscope
