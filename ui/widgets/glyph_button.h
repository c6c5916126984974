#pragma once

#include "ui/widgets/layouts.h"

#include <QToolButton>

namespace toroscope {

/// A flat button that shows one sign, such as "×". Its tip is also what a screen reader says.
inline QToolButton* glyphButton(const QString& name, const QString& glyph, const QString& tip) {
    auto* button = described(new QToolButton, name, tip, tip);
    button->setText(glyph);
    button->setAutoRaise(true);
    return button;
}

} // namespace toroscope
