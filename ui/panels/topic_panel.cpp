#include "ui/panels/topic_panel.h"

#include "ui/model/background.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"

namespace toroscope {

TopicPanel::TopicPanel(Workspace* workspace, const QString& summaryName, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_finder(new Background(this)),
      m_summary(plainLabel(summaryName)) {
    connect(&workspace->run, &RunModel::frameChanged, this, &TopicPanel::refresh);
    connect(&workspace->selection, &Selection::changed, this, &TopicPanel::refresh);
}

void TopicPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TopicPanel::hideEvent(QHideEvent* /*event*/) {
    refresh();
}

void TopicPanel::refresh() {
    const SnapshotPtr shown = m_workspace->run.shown();
    const Topic topic =
        shown && isWatched() && m_workspace->run.isPaused() ? topicIn(*shown) : Topic{};
    if (topic == m_topic) return;
    m_topic = topic;
    m_finder->cancel();
    presentNothing();
    if (!topic.setup) return;
    m_summary->setText("Asking the allocator again…");
    ask(*m_finder, shown->history, topic);
}

} // namespace toroscope
