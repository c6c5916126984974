#pragma once

#include <QAction>
#include <QMenu>

namespace toroscope {

/// Adds an action named `name`, whose tooltip also gives its keys.
template <typename Triggered>
QAction* addCommand(QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                    Triggered triggered, const QString& tip = {}) {
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(keys);
    const QString help = tip.isEmpty() ? action->iconText() : tip;
    action->setToolTip(
        keys.isEmpty() ? help : help + " (" + keys.toString(QKeySequence::NativeText) + ')');
    // Not on behalf of the menu, which cuts its ties to an action that is moved.
    QObject::connect(action, &QAction::triggered, action, std::move(triggered));
    return action;
}

/// The same for one that is on or off; `toggled` hears of every change.
template <typename Toggled>
QAction* addSwitch(QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                   Toggled toggled, const QString& tip = {}) {
    QAction* action = addCommand(menu, name, text, keys, [] {}, tip);
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, action, std::move(toggled));
    return action;
}

} // namespace toroscope
