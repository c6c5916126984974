#include "ui/features/experiment/run_box.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QProgressBar>

namespace toroscope {

ExperimentRunBox::ExperimentRunBox(ExperimentModel* model)
    : m_model(model), m_bar(new QProgressBar), m_state(plainLabel("experiment state")) {
    using Start = ExperimentModel::Start;
    m_run = pushButton("run experiment", "Run again", {}, [model] {
        const bool isDone = model->results().isComplete() && !model->isStale();
        model->isRunning() ? model->stop() : model->start(isDone ? Start::Afresh : Start::Resume);
    });
    m_run->setStyleSheet("QPushButton { font-weight: bold; min-width: 90px; min-height: 24px }");
    bindKeys(m_run, QKeySequence("Ctrl+Return"));
    m_restart = pushButton("restart experiment", "Start over", "Discard the runs so far",
                           [model] { model->start(Start::Afresh); });
    described(m_bar, "experiment progress", "Progress");
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(8);

    auto* row = rowLayout({{m_run, 1}, m_restart});
    columnLayout({m_state, m_bar, row}, {.owner = this, .margins = QMargins(10, 4, 10, 8)});
    connect(model, &ExperimentModel::stateChanged, this, &ExperimentRunBox::refresh);
    refresh();
}

void ExperimentRunBox::setMistake(const QString& mistake) {
    m_mistake = mistake;
    refresh();
}

QString ExperimentRunBox::stateText() const {
    const sweep::Progress& progress = m_model->progress();
    if (m_model->isRunning())
        return progress.total == 0 ? "Getting ready…" : qText(sweep::progressText(progress));
    const sweep::Experiment& draft = m_model->draft();
    const auto points = static_cast<long long>(draft.pointCount());
    QString size = qText(counted(points, "point") + (draft.replication.within ? ", up to " : ", ") +
                         counted(points * draft.replication.count, "run"));
    if (!m_model->hasRun()) return size;
    if (m_model->isStale()) return size + ". The results shown are of the earlier setup.";
    if (!m_model->results().isComplete())
        return qText("Stopped at " + sweep::progressText({progress.done, progress.total}));
    const std::string reused =
        progress.resumed > 0 ? ", " + withCommas(progress.resumed) + " from before" : "";
    return qText("Done: " + counted(progress.done, "run") + reused);
}

void ExperimentRunBox::refresh() {
    const bool running = m_model->isRunning();
    const bool current = !running && m_model->hasRun() && !m_model->isStale();
    const bool resumes = current && !m_model->results().isComplete();
    m_run->setText(running ? "Stop" : resumes ? "Resume" : current ? "Run again" : "Run");
    m_run->setToolTip(running ? "The finished runs are kept, even if you quit (Ctrl+Enter)"
                              : "Uses every core (Ctrl+Enter)");
    m_run->setEnabled(running || m_mistake.isEmpty());
    m_restart->setVisible(resumes && m_mistake.isEmpty());
    m_bar->setVisible(running || resumes);
    m_bar->setRange(0, static_cast<int>(m_model->progress().total));
    m_bar->setValue(static_cast<int>(m_model->progress().done));

    const QString trouble = m_mistake.isEmpty() ? m_model->fault() : m_mistake;
    m_state->setText(trouble.isEmpty() ? stateText() : trouble);
    m_state->setForegroundRole(trouble.isEmpty() ? QPalette::WindowText : kFailureRole);
}

} // namespace toroscope
