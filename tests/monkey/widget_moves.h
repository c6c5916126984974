#pragma once

#include "tests/monkey/move.h"

namespace toroscope::test {

/// One for each control and picture that the window shows. It goes by Qt's classes, so a new
/// control needs no word here.
Moves widgetMoves(QWidget& window);

/// Its own name or text, or else its class.
QString nameOf(const QWidget& widget);

} // namespace toroscope::test
