#include "core/teaching/homework/assignment.h"
#include "core/teaching/homework/marking.h"
#include "core/teaching/lesson/arithmetic.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/source_text.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

#include <set>

namespace toroscope::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr auto kVariedLesson = "tests/core/frozen/lesson-format-2.toml";

Lesson variedLesson() {
    return openLesson(sourceDir() / kVariedLesson);
}

std::string workedOut(std::string_view arithmetic) {
    return workOut(arithmetic,
                   [](const FigureName& name) {
                       return name.figure == "makespan" ? Figure{"1 h", 60, "min"}
                                                        : Figure::whole(8);
                   })
        .text;
}

/// Each row breaks `whole` in one place, and must be blamed on that line.
template <typename Open>
void expectBlamed(const std::string& whole, const std::vector<std::array<std::string, 3>>& rows,
                  const Open& open) {
    for (const auto& [from, to, cause] : rows) {
        std::string text = whole;
        const auto at = text.find(from);
        ASSERT_NE(at, std::string::npos) << from;
        const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
        text.replace(at, from.size(), to);
        const std::string message = inputErrorOf([&] { open(text); });
        EXPECT_THAT(message, StartsWith("f.toml:" + std::to_string(line) + ": ")) << to;
        EXPECT_THAT(message, HasSubstr(cause));
    }
}

TEST(LessonArithmetic, FollowsTheRulesOfPaper) {
    for (const auto& [text, result] : {std::pair("7", "7"),
                                       {"units", "8"},
                                       {"{units} * 2 - 1", "15"},
                                       {"10 - 4 - 3", "3"},
                                       {"64 / 4 / 2", "8"},
                                       {"2 * (3 + {units})", "22"},
                                       {"-2^2", "-4"},
                                       {"2^3^2", "512"},
                                       {"2^-5", "0.0312"},
                                       {"10 ÷ 3 × 1 − 0", "3.33"},
                                       {"-0", "0"},
                                       {"floor(0.3 / 0.1) + ceil(7 / 2)", "7"},
                                       {"log2({units}) * sqrt(1000000)", "3,000"},
                                       {"{makespan} / 2 + 1", "31 min"},
                                       {"{makespan} / {makespan}", "1"}})
        EXPECT_EQ(workedOut(text), result) << text;
}

TEST(LessonArithmetic, SaysWhatIsMissing) {
    for (const auto& [text, cause] :
         {std::pair<std::string, const char*>("2 *", "needs a number or a {figure} at its end"),
          {"(2 + 1", "needs a ) at its end"},
          {"2 {units}", "before \"{units}\""},
          {"1 + {units", "never closed"},
          {"flor(2)", "did you mean \"floor\""},
          {"1 / ({units} - 8)", "divides by zero"},
          {"9^9^9", "out of range"},
          {std::string(100'000, '('), "nested over 32 deep"}})
        EXPECT_THAT(inputErrorOf([&text = text] { workedOut(text); }), HasSubstr(cause));
}

TEST(LessonVariants, EachHasItsOwnSceneTextAndAnswers) {
    const Lesson first = variedLesson();
    proveLesson(first);
    ASSERT_EQ(first.variants, 3);
    EXPECT_EQ(modelAnswer(first.steps[0]), "14");
    const Lesson last = variantOf(first, 2);
    EXPECT_EQ(last.key(), (LessonKey{"varied", 3, 2}));
    EXPECT_EQ(plainText(pageOf(last.steps[0]).text),
              "A line of 5 costs $5, or $side. Twice is 10.");
    EXPECT_EQ(modelAnswer(last.steps[0]), "8");
    EXPECT_EQ(modelAnswer(last.steps[1]), "2");
    EXPECT_EQ(modelAnswer(first.steps[1]), "1");
    EXPECT_EQ(modelAnswer(last.steps[2]), "4,0,0");
    EXPECT_EQ(plainText(recapOf(last)), "It had 5 units.");
    EXPECT_THAT(last.formulas, testing::ElementsAre("links = 5 - 1"));

    const Lesson saved = parseLesson(lessonText(last, {}), "saved.toml");
    EXPECT_EQ(lessonText(saved, {}), lessonText(last, {}));
    EXPECT_EQ(plainText(pageOf(saved.steps[0]).text), plainText(pageOf(last.steps[0]).text));
}

TEST(LessonVariants, AWrongAnswerGetsAHintAndNeverTheExplanation) {
    const Lesson lesson = variedLesson();
    for (const auto& [step, answer, hint] : {std::tuple(0, "7", "Count both ends."),
                                             {0, "3", "There are 8 units."},
                                             {1, "2", "Count again."},
                                             {2, "0,0,0", "That is the first."},
                                             {2, "1,0,0", ""}}) {
        const LessonVerdict verdict = judgeAnswer(lesson.steps[step], answer);
        EXPECT_TRUE(verdict.understood && !verdict.right && verdict.explanation.empty()) << answer;
        EXPECT_EQ(plainText(verdict.hint), hint);
    }
}

TEST(LessonVariants, AFaultInAnyOfThemGetsItsLine) {
    expectBlamed(sourceText(kVariedLesson),
                 {{"${side}x1x1", "${sid}x1x1", "did you mean \"side\""},
                  {"${side}x1x1", "${bad}x1x1", "with value 3 of each list"},
                  {"side = [8, 6, 5]", "side = [8, 6]", "they need as many"},
                  {"side = [8, 6, 5]", "side = 8", "a list of 2 to 8"},
                  {"\"{links} * 2\"", "\"1 / ($side - 6)\"", "with value 2 of each list"},
                  {"\"$last,0,0\"", "\"9,0,0\"", "9"},
                  {"{units} units.\"\nformulas", "{units of Z}\"\nformulas", "no job"}},
                 [](const std::string& text) { proveLesson(parseLesson(text, "f.toml")); });
}

TEST(LessonVariants, NoStudentGetsTheOneThatPracticeShows) {
    const Lesson lesson = variedLesson();
    std::set<int> given;
    for (int student = 0; student < 20; ++student)
        given.insert(variantOfStudent(lesson, std::to_string(student)));
    EXPECT_EQ(given, (std::set{1, 2}));
    EXPECT_EQ(variantOfStudent(lesson, " "), 0);
}

TEST(LessonVariants, EachEditionAndVariantIsMarkedOnItsOwnQuestions) {
    const TempFolder folder;
    const Lesson lesson = variedLesson();
    Homework homework{.student = "Ada", .assignment = "week-3"};
    for (const int variant : {1, 2})
        homework.noteAnswer({"varied", 3, variant}, "ends", "10");
    homework.noteAnswer({"varied", 2}, "ends", "10");
    homework.noteAnswer({"varied", 3, 7}, "ends", "10");
    saveHomework(homework, folder / "a.toml");
    EXPECT_EQ(openHomework(folder / "a.toml").assignment, "week-3");
    EXPECT_FALSE(holdsAssignment(folder / "a.toml") || holdsLesson(folder / "a.toml"));
    const std::vector<Mark> marks = Marker({lesson}).mark(folder / "a.toml").marks;
    ASSERT_EQ(marks.size(), 4U);
    EXPECT_EQ(marks[0].score, 1);
    EXPECT_EQ(marks[1].score, 0);
    EXPECT_EQ(marks[0].isOwn, variantOfStudent(lesson, "Ada") == 1);
    EXPECT_NE(marks[0].isOwn, marks[1].isOwn);
    EXPECT_THAT(marks[2].note, HasSubstr("no lesson \"varied\" of edition 2"));
    EXPECT_THAT(marks[3].note, HasSubstr("has no variant 7"));
}

TEST(HomeworkTries, AnOlderOrAnotherFileCannotEraseThem) {
    using Tries = std::vector<std::string>;
    const auto caughtUp = [](Tries own) {
        Homework homework{.answers = {{{"a"}, "b", std::move(own)}}};
        homework.catchUpWith({{"a"}, "b", {"1", "2"}});
        return homework.answers.at(0).given;
    };
    EXPECT_EQ(caughtUp({"1"}), (Tries{"1", "2"}));
    EXPECT_EQ(caughtUp({"3"}), (Tries{"1", "2"}));
    EXPECT_EQ(caughtUp({"1", "2", "3"}), (Tries{"1", "2", "3"}));
}

TEST(AssignmentFile, HoldsItsLessonsWithTheirVariantsAndLogs) {
    const TempFolder handedOut;
    {
        const TempFolder own;
        own.write("jobs.swf", "1 0 0 600 2 -1 -1 2 600 -1 1 1 1 1 1 1 1 1\n");
        const auto logged =
            own.write("logged.toml", "lesson = 'logged'\n[[step]]\nid = 'a'\ntitle = '''A'''\n"
                                     "text = '{run of 1}'\nscene = { workload = 'jobs.swf' }\n");
        saveAssignment({"week-3",
                        "Week 3",
                        {{.lesson = variedLesson(), .weight = 2.5},
                         {.lesson = openLesson(logged), .weight = 0},
                         {.puzzle = &puzzleLevelNamed("line")}}},
                       handedOut / "a.toml");
    }
    EXPECT_TRUE(holdsAssignment(handedOut / "a.toml") && !holdsLesson(handedOut / "a.toml"));
    std::filesystem::path unpacked;
    {
        const Assignment read = openAssignment(handedOut / "a.toml");
        EXPECT_EQ(assignmentText(read), handedOut.read("a.toml"));
        EXPECT_EQ(modelAnswer(variantOf(*read.tasks[0].lesson, 2).steps[0]), "8");
        EXPECT_EQ(plainText(pageOf(read.tasks[1].lesson->steps[0]).text), "10 min");
        unpacked = inputFilesOf(*read.tasks[1].lesson).front();
    }
    EXPECT_FALSE(std::filesystem::exists(unpacked));
}

TEST(AssignmentFile, AFaultGetsItsLineEvenInsideALesson) {
    const std::string whole = assignmentText(
        {"week-3", "Week 3", {{.lesson = variedLesson()}, {.puzzle = &puzzleLevelNamed("line")}}});
    expectBlamed(whole + "[[task]]\nlesson = 'cabling'\n",
                 {{"format = 2", "format = 3", "needs a newer Toroscope"},
                  {"\"week-3\"", "\"Week 3\"", "small letters"},
                  {"weight = 1", "weight = -1", "from 0 to 1000"},
                  {"lesson = \"varied\"", "lesson = \"other\"", "is of the lesson \"varied\""},
                  {"{links} * 2", "{lnks} * 2", "did you mean \"links\""},
                  {"network = \"mesh\"", "workload = \"/a.swf\"", "does not hold the file"},
                  {"puzzle = \"line\"", "puzzle = \"lime\"", "did you mean \"line\""},
                  {"'cabling'", "'cablin'", "did you mean \"cabling\""},
                  {"[[task]]\nlesson = 'cabling'", "[[task]]\npuzzle = 'line'", "already a task"},
                  {"[[task]]\nlesson = 'cabling'", "[[task]]", "either a lesson or a puzzle"}},
                 [](const std::string& text) { parseAssignment(text, "f.toml"); });
}

} // namespace
} // namespace toroscope::test
