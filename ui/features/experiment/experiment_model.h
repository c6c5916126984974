#pragma once

#include "core/studies/experiment/runner.h"

#include <QObject>
#include <QStringList>

#include <memory>
#include <stop_token>

namespace toroscope {

class Background;

/// The experiment that is being set up, and the results of the last one that ran.
///
/// A sweep has a journal in the user's cache, so its runs outlast another choice, or a crash.
class ExperimentModel : public QObject {
    Q_OBJECT

public:
    enum class Start : std::uint8_t {
        Resume,
        Afresh,
        AdoptedOnly, ///< fails, where Resume would make the adopted runs again
    };

    explicit ExperimentModel(QObject* parent);
    ~ExperimentModel() override;

    const sweep::Experiment& draft() const { return m_draft; }
    /// Forgets the results. The experiment must have passed its check, as must an edit.
    void replace(sweep::Experiment experiment);
    /// Takes up a sweep that ran elsewhere, whose plan had that identity. Its log must be here too,
    /// so that a point can lead to its run.
    void adopt(const sweep::Results& results, std::string identity);
    /// Keeps any results until the next start.
    void edit(sweep::Experiment experiment);
    /// Changes how both are shown: the metric, the chart's axes and the baseline.
    void changeView(const std::function<void(sweep::Experiment&)>& change);

    /// Whose leave an external allocator needs. Without it, none runs.
    void setPrograms(std::shared_ptr<ProgramHost> programs) { m_programs = std::move(programs); }
    /// First asks about any command that the user has not agreed to.
    void start(Start start = Start::Resume);
    /// Runs that are under way are dropped; the rest are kept.
    void stop() { m_stop.request_stop(); }

    bool isRunning() const { return m_running; }
    /// Whether the results come from a start, and are not merely the draft's empty frame.
    bool hasRun() const { return m_plan != nullptr; }
    /// Whether the draft would make other runs than those shown.
    bool isStale() const;
    const sweep::Results& results() const { return *m_results; }
    const sweep::Progress& progress() const { return m_progress; }
    /// Why the last start came to nothing; empty if it did not.
    const QString& fault() const { return m_fault; }
    const QStringList& warnings() const { return m_warnings; }
    /// Needs hasRun. Throws InputError.
    Scenario scenarioOf(std::size_t point, int replicate) const;

signals:
    /// Another experiment has taken the draft's place.
    void replaced();
    /// The results may now have other points, or be shown in another way.
    void reshaped();
    /// More runs have finished. It also follows `reshaped`.
    void resultsChanged();
    void stateChanged();

private:
    struct Update;

    void take(const Update& update);
    void showResults(const sweep::Results& results, bool isNewShape);

    sweep::Experiment m_draft;
    std::shared_ptr<ProgramHost> m_programs;
    std::shared_ptr<const sweep::Plan> m_plan;
    std::optional<sweep::Results> m_results;
    std::optional<sweep::Results> m_adopted;
    std::string m_identity; ///< of the plan that made the results, or else the adopted ones
    sweep::Progress m_progress;
    QString m_fault;
    QStringList m_warnings;
    bool m_running = false;
    int m_ticket = 0; ///< of the start whose updates are wanted
    std::stop_source m_stop;
    Background* m_background;
};

/// Drops the axis, baseline and published figures that name what is no longer varied.
void dropLooseEnds(sweep::Experiment& experiment);

} // namespace toroscope
