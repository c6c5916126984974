#pragma once

#include "ui/widgets/qt_classes.h"

#include <functional>
#include <memory>

namespace toroscope {

class LessonMenu;
struct ExportSource;

/// Makes another main window, which lives as long as the result.
using UnseenWindowMaker = std::function<std::shared_ptr<const ExportSource>()>;

/// Adds the command that exports the open lesson, or else a lesson's or an assignment's file.
QAction* addHandoutCommand(const ExportSource& source, const LessonMenu& lessons,
                           const UnseenWindowMaker& makeWindow);

} // namespace toroscope
