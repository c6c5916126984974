#pragma once

#include "core/analysis/whatif/comparison.h"
#include "core/analysis/whatif/effects.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class ChangeModel;
class EffectTabs;
class RepeatsBar;
class Workspace;

/// The branches, and how the shown one differs from the one that it is compared with.
class ComparisonPage : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonPage(Workspace* workspace, QWidget* parent = nullptr);

    /// For a repeat that has been opened, which is one pair of runs.
    void showOnePair();

signals:
    void wheneverWanted(const toroscope::TimedEvent& event);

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
    void take(Comparison comparison, const History& a, const History& b);
    void presentEffect();
    void presentOnePair();
    void open(const Effects::Repeat& repeat);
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
    QPushButton* m_blame;
    RepeatsBar* m_bar;
    EffectTabs* m_tabs;
    QTextBrowser* m_differences;
    QWidget* m_jobsPage;
    QTreeView* m_jobs;
    Topic m_topic;
    std::optional<Comparison> m_comparison; ///< of the topic, once it is made
};

} // namespace toroscope
