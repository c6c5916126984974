#include "ui/shell/recovery/study_work.h"

#include "core/scenario/input_files.h"
#include "core/scenario/scenario_file.h"
#include "ui/model/workspace.h"

#include <QTimer>

#include <chrono>
#include <memory>
#include <utility>

namespace toroscope {

StudyWork::StudyWork(Workspace* workspace, Guard guard, QObject* window)
    : QObject(window), UnsavedWork(WorkKind::Scenario), m_workspace(workspace),
      m_guard(std::move(guard)) {
    guardFiles({[workspace] {
                    Paths files = inputFilesOf(workspace->session.study());
                    files.push_back(workspace->session.source());
                    return files;
                },
                [workspace](const QString& cause) { emit workspace->session.refused(cause); }});
    connect(&workspace->session, &Session::changed, this, [this] { workChanged(); });
    watchView();
}

// No one signal tells of the view. A run that is playing is left alone, since each copy reads the
// log for its hash.
void StudyWork::watchView() {
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this,
            [this, seen = std::pair<std::optional<Time>, SavedView>()]() mutable {
                if (!isUnsaved() || !m_workspace->run.isPaused()) return;
                const Study study = m_workspace->session.studyAsShown();
                const std::pair now(study.at, study.view);
                if (std::exchange(seen, now) != now) workChanged();
            });
    clock->start(std::chrono::seconds(3));
}

bool StudyWork::isUnsaved() const {
    return m_workspace->session.isModified();
}

WorkDraft StudyWork::draft() const {
    const Session& session = m_workspace->session;
    return {{session.name(), session.source(), session.savePath()},
            [study = session.studyAsShown()] { return studyText(study, kRootFolder); }};
}

void StudyWork::recover(const std::filesystem::path& copy, const WorkLabel& label,
                        const Recovered& done) {
    Study study = openScenario(copy).study;
    Session* session = &m_workspace->session;
    auto* listener = new QObject(this);
    const auto problem = std::make_shared<std::optional<QString>>("its loading was cancelled");
    connect(session, &Session::refused, listener,
            [problem](const QString& message) { *problem = message; });
    connect(session, &Session::opened, listener, [problem, session] {
        if (session->isRecovered()) problem->reset();
    });
    // Queued, since the session says how a load ended only after it has said that it has.
    connect(
        session, &Session::loadingChanged, listener,
        [session, listener, problem, done, told = false]() mutable {
            if (session->isLoading() || std::exchange(told, true)) return;
            listener->deleteLater();
            done(*problem);
        },
        Qt::QueuedConnection);
    session->openRecovered(std::move(study), label.name, label.source, label.savePath);
}

} // namespace toroscope
