#pragma once

#include <QToolButton>

namespace toroscope {

/// A flat button that shows one sign, such as "×". Its tip is also what a screen reader says.
inline QToolButton* glyphButton(const QString& name, const QString& glyph, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(glyph);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    return button;
}

} // namespace toroscope
