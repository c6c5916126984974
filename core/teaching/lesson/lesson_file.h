#pragma once

#include "core/scenario/input_files.h"
#include "core/teaching/lesson/lesson.h"

#include <map>

// Everything here throws InputError. Reading simulates nothing: see `proveLesson` for that.

namespace toroscope {

inline constexpr int kLessonFormat = 2;
inline constexpr int kLatestEdition = 1'000'000;

class PackedFiles;

struct LessonSource {
    std::string text;
    std::string displayName;
    std::filesystem::path folder; ///< of the files that it names
    int linesBefore = 0;          ///< in the file that holds it
    /// If set, the lesson can name these files and no others.
    std::shared_ptr<const PackedFiles> packed;
};

/// Which of these keys or table headings comes first, in the opening lines of a file that need not
/// be valid. Empty if none does, or it cannot be read.
std::optional<std::string_view> firstKeyOf(const std::filesystem::path& path,
                                           std::initializer_list<std::string_view> keys);

/// Whether the file is meant as a lesson and not as a scenario or a log, even if it is broken.
bool holdsLesson(const std::filesystem::path& path);
/// Gives variant 0.
Lesson openLesson(const std::filesystem::path& path);
/// Messages call the text `displayName`. A log's path is taken from `folder`.
Lesson parseLesson(std::string_view toml, const std::string& displayName,
                   const std::filesystem::path& folder = {});
Lesson parseLesson(LessonSource source);
Lesson variantOf(const Lesson& lesson, int variant);

/// The TOML of this one variant, for a file in `folder`. Each step embeds its own scene.
std::string lessonText(const Lesson& lesson, const std::filesystem::path& folder);
/// A save that fails leaves the old file whole.
void saveLesson(const Lesson& lesson, const std::filesystem::path& path);

/// Those that any scene names.
Paths inputFilesOf(const Lesson& lesson);
/// Those of every variant, by the names that the text gives them.
std::map<std::string, std::filesystem::path> filesNamedIn(const LessonSource& source);

/// An id made from a title: "Mesh and torus" gives "mesh-and-torus". Empty if nothing is left.
std::string idFromTitle(std::string_view title);
void checkId(std::string_view key, std::string_view id);

/// The files of resources/lessons, in the order in which to take them.
std::vector<Lesson> builtInLessons();
/// Earlier editions of them, kept to mark the homework that answered those.
std::vector<Lesson> retiredLessons();

} // namespace toroscope
