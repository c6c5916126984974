#pragma once

#include "core/teaching/lesson/lesson.h"

// A condition is `always`, or compares figures, values or arithmetic on them:
// `{wait of B} < 2 * {wait of B in fcfs}`, `{state of C} = running`.

namespace toroscope {

class SceneReader;

/// Empty if it holds; otherwise what the simulation found. Throws InputError, or Cancelled.
std::optional<std::string> shortfallOf(const Passage& condition, SceneReader& scene);
/// Throws InputError for one that no scene could decide.
void checkCondition(const Passage& condition);

} // namespace toroscope
