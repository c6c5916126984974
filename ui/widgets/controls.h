#pragma once

#include "ui/model/look_change.h"

#include <QLabel>
#include <QPushButton>
#include <QShortcut>

#include <algorithm>

namespace toroscope {

/// Wraps, and never reads its text as markup.
inline QLabel* plainLabel(const QString& name, const QString& text = {}) {
    auto* label = new QLabel(text);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

/// As narrow as its text, since the side panels are narrow.
template <typename Clicked>
QPushButton* pushButton(const QString& name, const QString& text, const QString& tip,
                        Clicked clicked) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    followLook(button, [button, text] {
        button->setMinimumWidth(std::min(button->fontMetrics().horizontalAdvance(text) + 16,
                                         button->sizeHint().width()));
    });
    // Space stays the key for play and pause after a click.
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, std::move(clicked));
    return button;
}

/// While the button is in sight. Its own shortcut would wait for an animation at every press.
inline void bindKeys(QPushButton* button, const QKeySequence& keys) {
    QObject::connect(new QShortcut(keys, button), &QShortcut::activated, button,
                     &QPushButton::click);
}

} // namespace toroscope
