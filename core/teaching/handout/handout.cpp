#include "core/teaching/handout/handout.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace toroscope {
namespace {

Handout readHandoutFile(const std::filesystem::path& path) {
    if (holdsAssignment(path)) {
        Assignment assignment = openAssignment(path);
        proveAssignment(assignment);
        return {assignment.title, assignment.id, std::move(assignment.tasks)};
    }
    if (is_regular_file(path) && !holdsLesson(path))
        throw InputError({path.string()}, "this is neither a lesson nor an assignment");
    Lesson lesson = openLesson(path);
    proveLesson(lesson);
    return handoutOf(std::move(lesson));
}

} // namespace

Handout handoutOf(Lesson lesson) {
    Handout handout{lesson.title};
    for (int variant = 0; variant < lesson.variants; ++variant)
        std::ranges::copy(inputFilesOf(variantOf(lesson, variant)),
                          std::back_inserter(handout.inputs));
    handout.tasks.push_back({.lesson = std::move(lesson)});
    return handout;
}

Handout openHandout(const std::filesystem::path& name) {
    std::error_code ignored;
    if (name.has_extension() || name.has_parent_path() || is_regular_file(name, ignored)) {
        Handout handout = readHandoutFile(name);
        handout.inputs.push_back(name);
        return handout;
    }
    std::vector<Lesson> lessons = builtInLessons();
    const std::size_t index = indexOfName("lesson", name.string(), lessons, &Lesson::id);
    return handoutOf(std::move(lessons[index]));
}

} // namespace toroscope
