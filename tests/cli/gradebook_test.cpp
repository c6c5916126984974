#include "core/teaching/homework/assignment.h"
#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/cli/command_test.h"
#include "tests/support/paths.h"

#include <fmt/core.h>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliGradebook : public CommandTest {
protected:
    CliGradebook() {
        std::filesystem::create_directories(folder / "class");
        saveAssignment({"week-3",
                        "Week 3",
                        {{.lesson = lesson, .weight = 10}, {.puzzle = &level, .weight = 5}}},
                       folder / "class/week-3.toml");
    }

    /// Answers the first `right` questions of their own variant.
    Homework workOf(const std::string& student, int right) const {
        Homework homework{.student = student, .assignment = "week-3"};
        const Lesson own = variantOf(lesson, variantOfStudent(lesson, student));
        for (const LessonStep& step : std::span(own.steps).first(right))
            homework.noteAnswer(own.key(), step.id, modelAnswer(step));
        return homework;
    }
    void handIn(const Homework& homework, const std::string& name) const {
        saveHomework(homework, folder / "class" / (name + ".toml"));
    }
    void solvePuzzle(Homework& homework) const {
        const Puzzle puzzle(level, seedOfStudent(homework.student));
        homework.noteTry({std::string(level.id), puzzle.seed(), puzzle.bestMoves()});
    }
    /// The first of "s1", "s2"... whose variant is the same as that of `student`, or is not.
    std::string classmateOf(const std::string& student, bool sameVariant) const {
        for (int number = 1;; ++number)
            if (const std::string name = 's' + std::to_string(number);
                (variantOfStudent(lesson, name) == variantOfStudent(lesson, student)) ==
                sameVariant)
                return name;
    }
    std::string gradebook() {
        cli("check class --assignment class/week-3.toml --gradebook g.csv");
        return folder.read("g.csv");
    }

    const Lesson lesson = openLesson(sourceDir() / "tests/core/frozen/lesson-format-2.toml");
    const PuzzleLevel& level = puzzleLevelNamed("line");
};

TEST_F(CliGradebook, WeighsEachTaskAndGivesZeroForWhatWasSkipped) {
    Homework ada = workOf("Ada", 3);
    solvePuzzle(ada);
    handIn(ada, "z");
    handIn(workOf("=Bo, Jr", 1), "b");
    handIn(workOf("Cy", 0), "c");
    const CommandResult result =
        cli("check class --assignment class/week-3.toml --gradebook g.csv --canvas c.csv");
    EXPECT_EQ(result.exitCode, 0);
    EXPECT_EQ(result.out + result.err, "");
    EXPECT_EQ(folder.read("g.csv"), "student,varied,puzzle line,total,out_of,flags\n"
                                    "\"'=Bo, Jr\",3.33,0,3.33,15,\n"
                                    "Ada,10,5,15,15,\n"
                                    "Cy,0,0,0,15,\n");
    EXPECT_THAT(folder.read("c.csv"),
                testing::AllOf(testing::StartsWith("Student,ID,SIS User ID,SIS Login ID,Section,"
                                                   "Week 3\nPoints Possible,,,,,15\n"),
                               HasSubstr("\nAda,,Ada,Ada,,15\n")));
    EXPECT_THAT(refusal("check class --assignment class/week-3.toml --gradebook class/week-3.toml"),
                HasSubstr("--gradebook"));
}

TEST_F(CliGradebook, FilesOfFormatTwoKeepTheirMarks) {
    const std::string frozen = (sourceDir() / "tests/core/frozen/").string();
    cli(fmt::format("check {0}homework-format-2.toml --assignment {0}assignment-format-2.toml "
                    "--gradebook g.csv",
                    frozen));
    EXPECT_THAT(folder.read("g.csv"), testing::EndsWith("Zoë Ada,0.83,0,0.83,3.5,\n"));
}

TEST_F(CliGradebook, ACopyIsFlaggedAndEarnsNothingOnAnothersVariantOrSeed) {
    Homework work = workOf("Ada", 3);
    solvePuzzle(work);
    handIn(work, "a");
    work.student = classmateOf("Ada", false);
    handIn(work, "b");
    EXPECT_THAT(gradebook(),
                testing::EndsWith("Ada,10,5,15,15,identical to " + work.student +
                                  " (7 puzzle moves)\n" + work.student +
                                  ",0,0,0,15,\"identical to Ada (7 puzzle moves); varied: not "
                                  "their own variant; puzzle line: not their own seed\"\n"));
}

TEST_F(CliGradebook, StudentsWhoAreBothRightAreFlaggedOnlyIfTheyShareMistakes) {
    const std::string twin = classmateOf("Ada", true);
    for (const std::string& student : {std::string("Ada"), twin})
        handIn(workOf(student, 3), student);
    EXPECT_THAT(gradebook(), testing::Not(HasSubstr("identical")));
    for (const std::string& student : {std::string("Ada"), twin}) {
        Homework work = workOf(student, 3);
        work.answers[0].given.insert(work.answers[0].given.begin(), "123");
        handIn(work, student);
    }
    EXPECT_THAT(gradebook(), HasSubstr(twin + ",6.67,0,6.67,15,identical to Ada (1 wrong answer)"));
}

TEST_F(CliGradebook, SeveralFilesOfOneStudentMakeOneRow) {
    handIn(workOf("Ada L", 2), "a");
    Homework later = workOf(" ada  l", 1);
    later.assignment.clear();
    solvePuzzle(later);
    handIn(later, "b");
    folder.write("class/broken.toml", "student = ''\n");
    EXPECT_THAT(gradebook(),
                testing::EndsWith("flags\nAda L,6.67,5,11.67,15,\"2 files: a.toml and "
                                  "b.toml; b.toml was not made from this assignment\"\n"));
}

TEST_F(CliGradebook, ALessonSplitOverTwoFilesIsMergedByQuestion) {
    handIn(workOf("Ada", 1), "phone");
    Homework laptop = workOf("Ada", 3);
    laptop.answers[0].given = {"a slip"};
    handIn(laptop, "laptop");
    EXPECT_THAT(gradebook(), HasSubstr("\nAda,10,0,10,15,"));
}

TEST_F(CliGradebook, ASecondFileTakesBackNoTry) {
    handIn(workOf("Ada", 3), "clean");
    for (const char* first : {"123", "(shown)"}) {
        Homework earlier = workOf("Ada", 1);
        earlier.answers[0].given.insert(earlier.answers[0].given.begin(), first);
        handIn(earlier, "earlier");
        EXPECT_THAT(gradebook(), HasSubstr("\nAda,6.67,0,6.67,15,")) << first;
    }
}

TEST_F(CliGradebook, AnEntryThatCannotBeReadLeavesTheRestMarked) {
    Homework work = workOf("Kim", 3);
    work.answers[0].lesson.variant = 99;
    handIn(work, "k");
    EXPECT_THAT(gradebook(), HasSubstr("\nKim,6.67,0,6.67,15,k.toml could not all be marked\n"));
}

TEST_F(CliGradebook, ANameThatIsNotUtf8IsFlagged) {
    folder.write("class/j.toml", "format = 2\nstudent = 'Jos\xE9'\nassignment = 'week-3'\n");
    EXPECT_THAT(gradebook(), HasSubstr("j.toml has a name that is not UTF-8: save the file as"));
}

TEST_F(CliGradebook, WithNoAssignmentTheBestEditionOfEachLessonCounts) {
    const Lesson now = builtInLessons().front();
    const Lesson own = variantOf(now, variantOfStudent(now, "student 17"));
    Homework work = openHomework(sourceDir() / "tests/core/frozen/homework-format-1.toml");
    work.puzzles.clear();
    saveHomework(work, folder / "old.toml");
    cli("check old.toml --gradebook g.csv");
    EXPECT_EQ(folder.read("g.csv"), "student,cabling,total,out_of,flags\nstudent 17,1,1,5,\n");

    const auto asked =
        std::ranges::find_if(own.steps, [](const auto& step) { return !!step.question; });
    work.noteAnswer(own.key(), asked->id, std::string(kAnswerShown));
    saveHomework(work, folder / "old.toml");
    cli("check old.toml --gradebook g.csv");
    EXPECT_THAT(
        folder.read("g.csv"),
        HasSubstr(fmt::format("student 17,{0},{0},{1},", now.questions() / 5.0, now.questions())));
}

} // namespace
} // namespace toroscope::test
