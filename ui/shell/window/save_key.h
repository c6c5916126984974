#pragma once

#include "ui/shell/window/file_menu.h"

namespace toroscope {

class HomeworkMenu;
class LessonPlayer;
class Pages;

/// Keeps Ctrl+S on the command that saves the work in hand: the experiment in its workspace, a
/// student's homework during a lesson, and otherwise the scenario.
void addSaveKey(const Pages* pages, const LessonPlayer* player, const HomeworkMenu& homeworkMenu,
                const FileMenu::Commands& files);

} // namespace toroscope
