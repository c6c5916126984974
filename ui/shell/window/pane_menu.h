#pragma once

#include "ui/widgets/qt_classes.h"

namespace toroscope {

class KeyboardNavigation;

/// Commands that move the focus from pane to pane, and resize the pane that has it.
void addPaneMenu(QMenu* parent, QWidget* window, KeyboardNavigation* manners);

} // namespace toroscope
