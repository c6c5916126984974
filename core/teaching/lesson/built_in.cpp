#include "core/teaching/lesson/lesson_file.h"

namespace toroscope {

std::vector<Lesson> builtInLessons() {
    struct File {
        const char* name;
        std::string_view text;
    };
    const std::vector<File> files{
#include "lesson_files.inc"
    };
    std::vector<Lesson> lessons;
    lessons.reserve(files.size());
    for (const File& file : files)
        lessons.push_back(parseLesson(file.text, file.name));
    return lessons;
}

} // namespace toroscope
