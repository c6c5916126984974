#pragma once

#include "core/scenario/input_files.h"
#include "core/teaching/lesson/lesson.h"

// Everything here throws InputError. Reading simulates nothing: see `proveLesson` for that.

namespace toroscope {

inline constexpr int kLessonFormat = 1;

/// Whether the file is meant as a lesson and not as a scenario or a log, even if it is broken.
bool holdsLesson(const std::filesystem::path& path);
Lesson openLesson(const std::filesystem::path& path);
/// Messages call the text `displayName`. A log's path is taken from `folder`.
Lesson parseLesson(std::string_view toml, const std::string& displayName,
                   const std::filesystem::path& folder = {});

/// The TOML of a file in `folder`. Each step embeds its own scene.
std::string lessonText(const Lesson& lesson, const std::filesystem::path& folder);
/// A save that fails leaves the old file whole.
void saveLesson(const Lesson& lesson, const std::filesystem::path& path);

/// Those that any scene names.
Paths inputFilesOf(const Lesson& lesson);

/// An id made from a title: "Mesh and torus" gives "mesh-and-torus". Empty if nothing is left.
std::string idFromTitle(std::string_view title);

/// The files of resources/lessons, in the order in which to take them.
std::vector<Lesson> builtInLessons();

} // namespace toroscope
