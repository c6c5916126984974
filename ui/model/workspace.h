#pragma once

#include "ui/model/interventions.h"
#include "ui/model/overlay.h"
#include "ui/model/selection.h"

namespace toroscope {

/// The state that all parts of the window share. They meet here, and never call each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Milestone { Arrival, Start, End };
    enum class Panel { Details, Decision, Breakpoints, Failures, Compare, Blame };

    explicit Workspace(QObject* parent = nullptr);

    RunModel run;
    Session session{&run};
    Selection selection;
    Overlay overlay;
    Interventions interventions{&session, &run};

    /// How long after two runs part they are compared; to their ends, when empty.
    std::optional<Time> horizon() const { return m_horizon; }
    void setHorizon(std::optional<Time> horizon);

    /// Selects the job and goes to that moment of its life, simulating ahead if need be.
    void goTo(JobId job, Milestone milestone);
    /// Goes to the start that put the job where it is now, or else to its first, and opens it.
    void showDecisionOf(JobId job);
    void stepToDecision(Direction direction);
    void continueToBreakpoint(Direction direction);

signals:
    void panelWanted(toroscope::Workspace::Panel panel);
    void horizonChanged();
    /// The Blame panel, for one class of idle time.
    void blameWanted(toroscope::Capacity idle);
    void bothMachinesWanted();
    /// To ask what an outage costs, whenever it happens.
    void wheneverWanted();
    /// To be opened in place of the present one, once that is saved or given up.
    void studyWanted(const toroscope::Study& study);
    /// PageDown or PageUp, in presenter mode.
    void pageTurned(toroscope::Direction direction);
    void handPlacementWanted(toroscope::JobId job);
    /// A line to show for a while, at the top of the window.
    void notice(const QString& text);
    /// Something that the user asked for cannot be done.
    void problem(const QString& text);
    /// For every attempt at a question, as text that `judgeAnswer` can replay.
    void lessonAnswered(const QString& lessonId, const QString& stepId, const QString& answer);
    void lessonAnswerShown(const QString& lessonId, const QString& stepId);
    void lessonStepBegun(const QString& lessonId, const QString& stepId);

private:
    void carrySelectionFrom(const SnapshotPtr& before);
    void announce(const Halted& halted);

    std::optional<Time> m_horizon;
};

/// Selects in one run what is selected in another, as far as it has counterparts.
void copySelection(const Selection& from, const Snapshot& fromRun, Selection& to,
                   const Snapshot& toRun);

/// The same job in another workload: of that id, and the same repeat of it.
std::optional<JobId> twinOf(JobId job, const Workload& from, const Workload& in);

} // namespace toroscope
