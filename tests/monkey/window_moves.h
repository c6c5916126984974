#pragma once

#include "tests/monkey/move.h"

class QFileDialog;

namespace toroscope::test {

class Sandbox;

/// One for each enabled item of a menu bar or an open menu, and of the menus below it.
Moves menuMoves(QWidget& menu);
/// The window's shortcuts, and the keys that any control may take.
Moves keyMoves(QWidget& window);
/// Resizing it, and dropping a file on it.
Moves frameMoves(QWidget& window, const Sandbox& sandbox);
Move closingMove(QWidget& window);
/// Names a file of the sandbox. Browsing could lead out of it.
Move fileMove(QFileDialog& dialog, const Sandbox& sandbox);

} // namespace toroscope::test
