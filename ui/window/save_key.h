#pragma once

class QMainWindow;

namespace toroscope {

/// Keeps Ctrl+S on the command that saves the work in hand: the experiment in its workspace, a
/// student's homework during a lesson, and otherwise the scenario.
void addSaveKey(QMainWindow* window);

} // namespace toroscope
