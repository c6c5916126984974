#pragma once

#include "core/engine/snapshot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Workspace;

/// Breaks parts by name, sets how long failures last, and plans maintenance. Lists what is down,
/// what is planned, and who was stopped.
class FailuresPanel : public QWidget {
    Q_OBJECT

public:
    /// `tools` get a button each.
    FailuresPanel(Workspace* workspace, const QList<QAction*>& tools, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeLengthChooser();
    QWidget* makeWindowChooser();
    Action chosenAction() const;
    void suggestTarget();
    void actOnTarget();
    void repair(bool onlySelected);
    void refresh();
    void listOutages(const Snapshot& shown);
    void listWindows(const Snapshot& shown);
    void listStops(const Snapshot& shown);

    Workspace* m_workspace;
    QComboBox* m_action;
    QLineEdit* m_target;
    QLineEdit* m_starts;
    QLineEdit* m_lasts;
    QLabel* m_allWell;
    QTreeWidget* m_windows;
    QTreeWidget* m_outages;
    QTreeWidget* m_stops;
    QPushButton* m_repair;
    QPushButton* m_repairAll;
    RunSetupPtr m_listedRun;
    std::map<PartId, Time> m_listedOutages;
    PartSet m_listedDown;
    int m_listedStops = -1;
    std::vector<std::size_t> m_listedWindows; ///< indexes into the run's events
};

} // namespace toroscope
