#pragma once

#include "core/analysis/whatif/comparison.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class ChangeModel;
class Workspace;

/// The branches, and how the shown one differs from the one that it is compared with.
class ComparePanel : public QWidget {
    Q_OBJECT

public:
    explicit ComparePanel(Workspace* workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Topic {
        RunSetupPtr a;
        RunSetupPtr b;
        std::optional<Time> horizon;
        bool operator==(const Topic&) const = default;
    };

    QWidget* makeResults();
    void refresh();
    void present(Comparison comparison);
    void goToParting();
    void goToLoss(const JobChange& change);
    void exportJobs();

    Workspace* m_workspace;
    Background* m_finder;
    ChangeModel* m_changes;
    QLabel* m_status;
    QPushButton* m_resume;
    QWidget* m_results;
    QComboBox* m_horizon;
    QPushButton* m_parting;
    QTabWidget* m_tabs;
    QTextBrowser* m_differences;
    QTreeView* m_jobs;
    Topic m_topic;
    Comparison m_comparison;
};

} // namespace toroscope
