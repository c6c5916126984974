#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

class QWidget;

namespace toroscope {

/// Those of kStepExtras that a step calls for; absent for the whole window.
using StageExtras = std::optional<std::vector<std::string>>;

/// How a lesson clears parts of the window away: they crowd the machine, and give answers away.
struct LessonStage {
    std::function<void(const StageExtras&)> show;
    /// Plays the movement that leads to the view on show. False if it has none.
    std::function<bool()> replay;
    /// Says whether a widget gets the page keys in presenter mode.
    std::function<void(QWidget* part, bool presented)> setPresented;
};

} // namespace toroscope
