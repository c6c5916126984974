#pragma once

#include "core/machine/parts.h"
#include "core/teaching/lesson/lesson.h"

#include <optional>
#include <string>
#include <vector>

namespace toroscope {

struct OfferedChange {
    std::string text; ///< one change, as in student_edits.h
    std::string label;
    std::optional<PartId> part; ///< the unit or link that it fails or repairs
    bool inSolution = false;
};

/// A page holds the outcome of every way to choose among the changes, so it offers only so many,
/// unless the solution itself is long.
inline constexpr int kMostOutcomes = 24;

/// The changes to list for a `do` question where nothing can be simulated: those of its solution,
/// and others that it allows, in an order that gives nothing away. Throws InputError.
std::vector<OfferedChange> offeredChanges(const LessonStep& step);

/// The ways to choose one to `most` of `count` things, each as ascending indexes.
std::vector<std::vector<int>> waysToChoose(int count, int most);

} // namespace toroscope
