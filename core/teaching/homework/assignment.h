#pragma once

#include "core/teaching/lesson/lesson.h"
#include "core/teaching/puzzle/levels.h"

#include <filesystem>
#include <stop_token>

namespace toroscope {

/// There was no format 1. Programs that read only format 1 of anything refuse it by its number.
inline constexpr int kAssignmentFormat = 2;
inline constexpr double kHeaviestTask = 1000;

/// A lesson or a puzzle.
struct AssignmentTask {
    std::optional<Lesson> lesson; ///< its variant 0
    const PuzzleLevel* puzzle = nullptr;
    double weight = 1; ///< the points for doing all of it right

    /// The lesson's id, or the level's after "puzzle ".
    std::string name() const { return lesson ? lesson->id : "puzzle " + std::string(puzzle->id); }
    std::string title() const { return lesson ? lesson->title : std::string(puzzle->title); }
};

/// What a lecturer hands out.
struct Assignment {
    std::string id;
    std::string title;
    std::vector<AssignmentTask> tasks;
};

/// Whether the file is meant as an assignment, even if it is broken.
bool holdsAssignment(const std::filesystem::path& path);

// These throw InputError. Only `proveAssignment` simulates.

Assignment openAssignment(const std::filesystem::path& path);
Assignment parseAssignment(std::string_view toml, const std::string& displayName);
void proveAssignment(const Assignment& assignment, const std::stop_token& stop = {});
/// It holds each lesson whole, with the files that the lesson names.
std::string assignmentText(const Assignment& assignment);
/// A save that fails leaves the old file whole.
void saveAssignment(const Assignment& assignment, const std::filesystem::path& path);

} // namespace toroscope
