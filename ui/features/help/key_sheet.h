#pragma once

namespace toroscope {

/// Lists the keys of the window's menus and of its views.
void showKeySheet(QMainWindow* window);

} // namespace toroscope
