#pragma once

#include "core/engine/snapshot.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class Workspace;

/// A panel that asks the allocator again about the moment on screen, whenever the run is paused
/// and the panel is in sight.
class TopicPanel : public QWidget {
    Q_OBJECT

protected:
    struct Topic {
        RunSetupPtr setup;    ///< null if there is nothing to ask
        std::size_t step = 0; ///< the index of one to explain; for a waiting job, the steps so far
        std::optional<JobId> waiting;
        bool operator==(const Topic&) const = default;
    };

    TopicPanel(Workspace* workspace, const QString& summaryName, QWidget* parent);

    Workspace& workspace() const { return *m_workspace; }
    QLabel& summary() const { return *m_summary; }

    virtual Topic topicIn(const Snapshot& shown) const = 0;
    virtual void presentNothing() = 0;
    virtual void ask(Background& finder, const History& history, const Topic& topic) = 0;

    /// Whether anyone would see the answer.
    virtual bool isWatched() const { return isVisible(); }
    void refresh();

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    Workspace* m_workspace;
    Background* m_finder;
    QLabel* m_summary;
    Topic m_topic;
};

} // namespace toroscope
