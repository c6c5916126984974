#pragma once

#include <functional>
#include <string>
#include <vector>

class QAction;
class QWidget;

namespace toroscope {

/// The parts that a lesson clears away: they crowd the machine, and give answers away.
struct LessonStage {
    QWidget* settings = nullptr;
    QWidget* jobs = nullptr;
    QWidget* leftSide = nullptr; ///< holds those two
    QWidget* panels = nullptr;
    QWidget* bottom = nullptr; ///< holds the charts
    QAction* chartsShown = nullptr;
    /// Says whether a part stays in presenter mode.
    std::function<void(QWidget* part, bool presented)> setPresented;

    /// Shows only those of kStepExtras.
    void show(const std::vector<std::string>& extras, bool presented) const;
};

} // namespace toroscope
