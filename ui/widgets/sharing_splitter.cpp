#include "ui/widgets/sharing_splitter.h"

#include <QEvent>

#include <algorithm>
#include <utility>

namespace toroscope {

SharingSplitter::SharingSplitter(const QString& name, Qt::Orientation orientation,
                                 const QList<QWidget*>& parts, Rule rule)
    : QSplitter(orientation), m_rule(std::move(rule)) {
    setObjectName(name);
    for (QWidget* part : parts)
        addWidget(part);
    connect(this, &QSplitter::splitterMoved, this, &SharingSplitter::keepChoice);
}

int SharingSplitter::room() const {
    int handles = -1;
    for (int index = 0; index < QSplitter::count(); ++index)
        if (!widget(index)->isHidden()) ++handles;
    return (orientation() == Qt::Horizontal ? width() : height()) -
           std::max(handles, 0) * handleWidth();
}

void SharingSplitter::share() {
    QList<int> wanted = m_chosen.empty() ? m_rule(room()) : m_chosen;
    qint64 total = 0;
    for (int index = 0; index < QSplitter::count(); ++index) {
        if (m_chosen.empty()) wanted[index] = std::max(wanted[index], 1); // 0 would shut it
        if (!widget(index)->isHidden()) total += wanted[index];
    }
    // The user has shut all that is left.
    if (total == 0) return setSizes(QList<int>(QSplitter::count(), 1));
    for (int& size : wanted)
        if (size > 0) size = std::max(static_cast<int>(qint64{size} * room() / total), 1);
    setSizes(wanted);
}

void SharingSplitter::setChosenSizes(const QList<int>& sizes) {
    m_chosen.clear();
    (m_isStaged ? m_chosenBefore : m_chosen) = sizes;
    share();
}

void SharingSplitter::setStaged(bool staged) {
    if (std::exchange(m_isStaged, staged) == staged) return;
    if (staged) {
        m_chosenBefore = std::exchange(m_chosen, {});
    } else {
        m_chosen = m_chosenBefore;
    }
}

// A hidden part has the size 0, and would stay shut when it is shown.
void SharingSplitter::keepChoice() {
    const QList<int> usual = m_rule(room());
    m_chosen = sizes();
    for (int index = 0; index < QSplitter::count(); ++index)
        if (widget(index)->isHidden()) m_chosen[index] = std::max(usual[index], 1);
}

bool SharingSplitter::event(QEvent* event) {
    const bool result = QSplitter::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) share();
    return result;
}

} // namespace toroscope
