#pragma once

#include <QAction>
#include <QActionGroup>

namespace toroscope {

/// While the group is disabled so are these, whatever else enables them. One that is in a group
/// already stays there.
inline QActionGroup* groupOf(const QList<QAction*>& actions, QObject* parent) {
    auto* group = new QActionGroup(parent);
    group->setExclusive(false);
    for (QAction* action : actions)
        if (action->actionGroup() == nullptr) group->addAction(action);
    return group;
}

} // namespace toroscope
