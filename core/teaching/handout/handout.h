#pragma once

#include "core/teaching/homework/assignment.h"

#include <filesystem>
#include <string>
#include <vector>

namespace toroscope {

/// What a web page or a question bank is made of: one lesson, or an assignment.
struct Handout {
    std::string title;
    std::string assignment; ///< its id; empty for a lone lesson
    std::vector<AssignmentTask> tasks;
    std::vector<std::filesystem::path> inputs; ///< every file that it comes from
};

/// A student with a name gets this variant or a later one. Any before it is for practice.
inline int firstGivenVariant(const Lesson& lesson) {
    return lesson.variants > 1 ? 1 : 0;
}

Handout handoutOf(Lesson lesson);
/// Reads and proves a lesson's or an assignment's file. Where there is no such file, `name` may be
/// the id of a built-in lesson. Throws InputError.
Handout openHandout(const std::filesystem::path& name);

} // namespace toroscope
