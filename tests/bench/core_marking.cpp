#include "core/teaching/homework/gradebook.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/bench/core_measure.h"
#include "tests/support/temp_folder.h"

#include <benchmark/benchmark.h>

namespace toroscope::bench {
namespace {

constexpr int kStudentsInClass = 300;

/// Every built-in lesson, in each student's own variant, with a wrong number of their own first.
std::vector<Homework> answersOfClass() {
    std::vector<Homework> all;
    all.reserve(kStudentsInClass);
    for (int student = 0; student < kStudentsInClass; ++student)
        all.push_back({"student " + std::to_string(student)});
    for (const Lesson& lesson : builtInLessons()) {
        for (int variant = 0; variant < lesson.variants; ++variant) {
            const Lesson own = variantOf(lesson, variant);
            for (const LessonStep& step : own.steps) {
                if (!step.question) continue;
                const std::string right = modelAnswer(step);
                for (int number = 0; Homework & homework : all) {
                    ++number;
                    if (variantOfStudent(lesson, homework.student) != variant) continue;
                    if (step.question->kind == QuestionKind::Number && number % 4 == 0)
                        homework.noteAnswer(own.key(), step.id, std::to_string(1000 + number));
                    homework.noteAnswer(own.key(), step.id, right);
                }
            }
        }
    }
    return all;
}

/// The argument is how many levels of the puzzle each student has played.
void markClassOf300(benchmark::State& state) {
    std::vector<Homework> all = answersOfClass();
    for (const PuzzleLevel& level : puzzleLevels().first(state.range(0))) {
        CarelessPlayer player;
        for (Homework& homework : all) {
            const Puzzle puzzle(level, seedOfStudent(homework.student), player);
            homework.noteTry({std::string(level.id), puzzle.seed(), puzzle.bestMoves()});
        }
    }
    const test::TempFolder folder;
    std::vector<std::filesystem::path> files;
    files.reserve(all.size());
    for (const Homework& homework : all)
        files.push_back(folder.write(homework.student + ".toml", homeworkText(homework)));
    for ([[maybe_unused]] auto once : state)
        benchmark::DoNotOptimize(gradebookCsv(gradebookOf(markFiles(files, {}), nullptr)));
}
TOROSCOPE_BENCHMARK(markClassOf300)->Arg(0)->Arg(2)->Arg(5)->UseRealTime();

} // namespace
} // namespace toroscope::bench
