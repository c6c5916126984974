#pragma once

#include "ui/widgets/qt_classes.h"

namespace toroscope {

/// Lists the keys of the window's menus and of its views.
void showKeySheet(QMainWindow* window);

} // namespace toroscope
