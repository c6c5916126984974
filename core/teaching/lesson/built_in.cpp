#include "core/teaching/lesson/lesson_file.h"

namespace toroscope {
namespace {

struct EmbeddedLesson {
    const char* name;
    std::string_view text;
};

std::vector<Lesson> parseEmbedded(std::initializer_list<EmbeddedLesson> files) {
    std::vector<Lesson> lessons;
    lessons.reserve(files.size());
    for (const EmbeddedLesson& file : files)
        lessons.push_back(parseLesson(file.text, file.name));
    return lessons;
}

} // namespace

std::vector<Lesson> builtInLessons() {
    return parseEmbedded({
#include "lesson_files.inc"
    });
}

std::vector<Lesson> retiredLessons() {
    return parseEmbedded({
#include "retired_lesson_files.inc"
    });
}

} // namespace toroscope
