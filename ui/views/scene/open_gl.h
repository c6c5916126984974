#pragma once

#include <QString>

#include <optional>

namespace toroscope {

/// Call before making the QApplication.
void prepareOpenGl();

/// Why the 3D view cannot be drawn on this computer, in words for the user. Needs the QApplication.
std::optional<QString> openGlProblem();

} // namespace toroscope
