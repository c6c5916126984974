#pragma once

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/waiting.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class Workspace;

/// Tells of the selected job, unit or link, and of the run when nothing is selected. For a waiting
/// job it says why, and marks the nearest miss and the blockers on the machine.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace* workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What an explanation is of. Holding the setup keeps its address from being reused.
    struct Topic {
        RunSetupPtr setup;
        JobId job{};
        Moment moment;
        bool operator==(const Topic&) const = default;
    };

    QWidget* makeJobButtons();
    void refresh();
    void explain(const Topic& topic, const JobLife& life);
    void findSlowing(const Topic& topic);
    void draw();
    void mark(const JobLife& life);
    void follow(const QUrl& link);

    Workspace* m_workspace;
    QTextBrowser* m_text;
    QString m_html;
    QWidget* m_jobButtons;
    QPushButton* m_why;
    QPushButton* m_place;
    QPushButton* m_kill;
    QPushButton* m_toggle;
    Background* m_waitFinder;
    Background* m_reasonFinder;
    Background* m_slowingFinder;
    Topic m_waitTopic;
    Topic m_reasonTopic;
    Topic m_slowingTopic;
    std::optional<WaitReport> m_wait;
    std::string m_waitProblem; ///< why there is none, if an external allocator failed
    std::vector<ReasonSpan> m_reasons;
    std::string m_slowing; ///< what failed switches have cost the job
};

} // namespace toroscope
