#pragma once

namespace toroscope {

/// The application's style, colours and icon. Needs the QApplication.
void applyTheme();

} // namespace toroscope
