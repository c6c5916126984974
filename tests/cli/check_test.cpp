#include "core/base/text.h"
#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/cli/command_test.h"
#include "tests/support/paths.h"
#include "tests/support/puzzle_play.h"
#include "tests/support/source_text.h"

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliCheck : public CommandTest {
protected:
    /// Plays their own first puzzle as `fewest-links` would, and returns its score.
    int handIn(const std::string& student, const std::string& file, int claimed) const {
        const Puzzle puzzle(puzzleLevelNamed("line"), seedOfStudent(student));
        const PuzzleMoves moves = movesOfAllocator(puzzle, "fewest-links");
        std::filesystem::create_directories(folder / "class");
        saveHomework({student, {}, {{"line", puzzle.seed(), moves, claimed}}},
                     folder / "class" / file);
        return *puzzle.after(moves).score;
    }
};

TEST_F(CliCheck, AnEditedScoreChangesNothing) {
    const int score = handIn("student 1", "a.toml", 999);
    const auto mark = jsonOf("check class")["marks"].at(0);
    EXPECT_EQ(mark["score"], score);
    EXPECT_EQ(mark["own_seed"], true);
}

TEST_F(CliCheck, AnotherStudentsMovesAreNotOnTheirOwnSeed) {
    handIn("student 1", "a.toml", 0);
    std::string copied = folder.read("class/a.toml");
    copied.replace(copied.find("student 1"), 9, "=student 2");
    folder.write("class/a.toml", copied);
    const CommandResult result = cli("check class");
    EXPECT_THAT(result.out, HasSubstr("a.toml,'=student 2,puzzle,line,"));
    EXPECT_THAT(result.out, HasSubstr(",false,"));
}

TEST_F(CliCheck, OneBadFileDoesNotStopTheRest) {
    const int score = handIn("student 1", "z.toml", 0);
    folder.write("class/a.toml", "student = 'a'\n[[puzzle]]\nlevel = 'lien'\n");
    folder.write("class/b.toml", std::string("\0\1\2", 3));
    folder.write("class/c.toml", "student = 'c'\n[[puzzle]]\nlevel = 'sheet'\nseed = 1\n"
                                 "moves = [[[0], [0], [0]]]\n");
    const CommandResult result = cli("check class --out marks.csv");
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.err, HasSubstr(R"(a.toml:3: unknown level "lien"; did you mean "line"?)"));
    EXPECT_THAT(result.err, HasSubstr("b.toml"));
    EXPECT_THAT(result.err, HasSubstr("c.toml:5: move 1: the job's shape is"));
    EXPECT_THAT(folder.read("marks.csv"),
                HasSubstr(fmt::format("z.toml,student 1,puzzle,line,{},100,", score)));
    EXPECT_THAT(refusal("check class --out class/z.toml"), HasSubstr("--out"));
}

TEST_F(CliCheck, LessonsAreScoredOnTheFirstTry) {
    const auto own = sourceDir() / "tests/core/frozen/lesson-format-1.toml";
    const Lesson lesson = openLesson(own);
    Homework homework{"student 1"};
    int questions = 0;
    for (const LessonStep& step : lesson.steps) {
        if (!step.question) continue;
        ++questions;
        // The first is no answer at all, and the second is a wrong one.
        homework.noteAnswer(lesson.key(), step.id, "?");
        if (step.question->kind == QuestionKind::Number)
            homework.noteAnswer(lesson.key(), step.id, "98765");
        homework.noteAnswer(lesson.key(), step.id, modelAnswer(step));
    }
    const auto numbers = std::ranges::count_if(
        homework.answers, [](const LessonAnswers& each) { return each.given.size() == 3; });
    ASSERT_GT(numbers, 0);
    saveHomework(homework, folder / "a.toml");
    EXPECT_THAT(cli("check a.toml").err, HasSubstr("a.toml:4: there is no lesson"));

    const auto mark = jsonOf("check a.toml --lesson " + own.string())["marks"].at(0);
    EXPECT_EQ(mark["out_of"], questions);
    EXPECT_EQ(mark["score"], questions - numbers);
    EXPECT_EQ(mark["right_in_the_end"], questions);
}

// The marks are those that the first release gave these files, before the later columns.
TEST_F(CliCheck, HomeworkOnEveryRetiredLessonKeepsItsMarks) {
    const std::string kept = "tests/core/frozen/homework-edition-1";
    const std::string now = cli("check " + (sourceDir() / kept).string()).out;
    const std::string then = sourceText(kept + "/marks.csv");
    const auto rows = splitAtAny(now, "\n");
    const auto keptRows = splitAtAny(then, "\n");
    ASSERT_EQ(rows.size(), keptRows.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        EXPECT_THAT(std::string(rows[row]), testing::StartsWith(std::string(keptRows[row]) + ','));
}

TEST_F(CliCheck, HomeworkOfFormatOneKeepsItsMarks) {
    const auto marks = jsonOf(
        "check " + (sourceDir() / "tests/core/frozen/homework-format-1.toml").string())["marks"];
    EXPECT_EQ(marks.at(0)["score"], 1);
    EXPECT_EQ(marks.at(1)["score"], 100);
}

} // namespace
} // namespace toroscope::test
