#pragma once

class QMainWindow;

namespace toroscope {

/// Add it last: its list of keys is read from the other menus.
void addHelpMenu(QMainWindow* window);

} // namespace toroscope
