#pragma once

#include "ui/widgets/qt_classes.h"

namespace toroscope {

/// The versions and the licences.
void showAboutBox(QWidget* window);

} // namespace toroscope
