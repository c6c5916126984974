#pragma once

#include "core/analysis/whatif/plans.h"
#include "core/scenario/study.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class EffectTabs;
class RankingTable;
class RepeatsBar;
class Workspace;

/// Asks what an outage costs at whatever moment it comes, and ranks several targets.
class WheneverPage : public QWidget {
    Q_OBJECT

public:
    explicit WheneverPage(Workspace* workspace, QWidget* parent = nullptr);

    /// Takes the event out of the branch that is shown, if it is there, and tries it at other
    /// times.
    void askAbout(const TimedEvent& event);
    /// Fills in the selected part, unless an answer is on the page.
    void suggest();

signals:
    void left();
    void repeatOpened();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// What the findings are about.
    struct Asked {
        Branch base;
        RunSetupPtr setup;
        WhatIf whatIf;
    };

    QLayout* makeForm();
    Action action() const;
    void offerTargets();
    void suggestHorizon(std::optional<Time> duration);
    void ask();
    void forget();
    void present();
    void presentEffect();
    void drawCosts();
    void open(const Effects::Repeat& repeat);

    Workspace* m_workspace;
    QComboBox* m_action;
    QComboBox* m_targets;
    QLineEdit* m_duration;
    QComboBox* m_moment;
    QComboBox* m_horizon;
    QLabel* m_status;
    RepeatsBar* m_bar;
    EffectTabs* m_tabs;
    RankingTable* m_ranking;
    std::optional<TimedEvent> m_own; ///< the branch's event that the form stands for
    std::optional<Asked> m_asked;
};

} // namespace toroscope
