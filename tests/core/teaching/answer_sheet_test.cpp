#include "core/teaching/handout/answer_sheet.h"

#include "core/teaching/handout/handout.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/bad_input.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Job B waits on a line of 8, since A is in the middle.
LessonStep stepAsking(const std::string& question, const std::string& dims = "8x1x1") {
    return parseLesson("format = 2\nlesson = 'l'\ntitle = 'L'\n[[step]]\nid = 's'\ntitle = 'S'\n"
                       "text = 'Text.'\n[step.scene]\nnetwork = 'mesh'\nallocator = "
                       "'first-fit'\nview.at = 60\n"
                       "job = [{id = 'A', run = 900, size = 2}, {id = 'B', run = 900, size = 8}]\n"
                       "dims = '" +
                           dims + "'\n[step.question]\nask = 'Ask.'\nexplain = 'So.'\n" + question,
                       "l.toml")
        .steps.front();
}

std::vector<std::string> labelsOf(const AnswerSheet& sheet) {
    std::vector<std::string> labels;
    labels.reserve(sheet.changes.size());
    for (const OfferedChange& change : sheet.changes)
        labels.push_back(change.label);
    return labels;
}

TEST(AnswerSheets, ListEveryWayToChoose) {
    using Way = std::vector<int>;
    EXPECT_THAT(waysToChoose(3, 1), ElementsAre(Way{0}, Way{1}, Way{2}));
    EXPECT_THAT(waysToChoose(3, 2),
                ElementsAre(Way{0}, Way{1}, Way{0, 1}, Way{2}, Way{0, 2}, Way{1, 2}));
}

TEST(AnswerSheets, OfferNeitherThePresentValueNorOneThatCannotRun) {
    const AnswerSheet sheet = answerSheetOf(
        stepAsking("kind = 'do'\nmay = ['allocator', 'kill-job']\nsolution = 'kill-job A'\n"
                   "goal = '{state of B} = running'"));
    for (const JudgedAnswer& answer : sheet.answers) {
        EXPECT_TRUE(answer.verdict.understood) << answer.text;
        EXPECT_EQ(answer.verdict.right, answer.text == "kill-job A") << answer.text;
    }
    EXPECT_THAT(labelsOf(sheet), testing::Contains("Allocator: keep-room"));
    EXPECT_THAT(labelsOf(sheet), testing::Not(testing::Contains("Allocator: first-fit")));
    EXPECT_THAT(labelsOf(sheet), testing::Not(testing::Contains("Allocator: external")));
    EXPECT_EQ(plainText(sheet.answers[sheet.model].label), "Kill job A");
}

TEST(AnswerSheets, KeepTheSolutionAmongTooManyChanges) {
    const AnswerSheet sheet = answerSheetOf(
        stepAsking("kind = 'do'\nmay = ['fail-unit']\nmost = 2\ngoal = '{failed-parts} = 2'\n"
                   "solution = 'fail-unit 7,3,0 at 70; fail-unit 6,3,0 at 70'",
                   "8x4x1"));
    EXPECT_EQ(sheet.answers.size(), 21U);
    EXPECT_EQ(plainText(sheet.answers[sheet.model].label), "Fail unit 6,3,0; Fail unit 7,3,0");
    for (const JudgedAnswer& answer : sheet.answers) {
        EXPECT_THAT(answer.text, testing::EndsWith(" at 70"));
        EXPECT_EQ(answer.verdict.right, answer.changes.size() == 2) << answer.text;
    }
}

TEST(AnswerSheets, OfferOtherPlacesAndOtherShapes) {
    const AnswerSheet places = answerSheetOf(
        stepAsking("kind = 'do'\nmay = ['overrule-job']\ngoal = '{first-unit of A} = 5,0,0'\n"
                   "solution = 'overrule-job A on 5,6/0/0 at 0'"));
    EXPECT_EQ(places.changes.size(), 7U);
    EXPECT_EQ(places.changes.back().label, "Overrule job A on x 6-7, y 0, z 0");
    EXPECT_EQ(places.model, 5U);

    const AnswerSheet shapes = answerSheetOf(stepAsking(
        "kind = 'do'\nmay = ['dims']\ngoal = '{dimensions} = 3'\nsolution = 'dims = 2x2x2'"));
    EXPECT_GT(shapes.changes.size(), 3U);
    EXPECT_EQ(std::ranges::count_if(shapes.answers,
                                    [](const JudgedAnswer& each) { return each.verdict.right; }),
              1);
}

TEST(AnswerSheets, JudgeEveryUnitOfAClick) {
    const AnswerSheet sheet =
        answerSheetOf(stepAsking("kind = 'click'\nanswer = '{held-units of A}'\nhint = 'Look.'\n"
                                 "miss = [{answer = '2,0,0', why = 'Nearly.'}]"));
    ASSERT_THAT(sheet.parts(), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
    EXPECT_TRUE(sheet.answers[1].verdict.right);
    EXPECT_EQ(plainText(sheet.answers[2].verdict.hint), "Nearly.");
    EXPECT_EQ(plainText(sheet.answers[3].verdict.hint), "Look.");
}

TEST(Handouts, ABuiltInLessonIsNamedByItsId) {
    const Lesson first = builtInLessons().front();
    EXPECT_EQ(openHandout(first.id).title, first.title);
    EXPECT_THAT(inputErrorOf([] { openHandout("missing.toml"); }), HasSubstr("missing.toml"));
}

} // namespace
} // namespace toroscope::test
