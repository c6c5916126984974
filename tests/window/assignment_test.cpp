#include "core/teaching/homework/assignment.h"
#include "core/teaching/homework/marking.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/features/lesson/step_editor.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/part_view.h"

#include <QAction>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>

namespace toroscope::test {
namespace {

class Assigning : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("02", 0);
        find<HomeworkBook>().keepTriesIn(folder / "kept");
        saveAssignment({"week-3",
                        "Week <b>3</b>",
                        {{.lesson = lesson, .weight = 6}, {.puzzle = &puzzleLevelNamed("line")}}},
                       folder / "week-3.toml");
    }
    void beginAsAda() {
        drop(folder / "week-3.toml");
        type("student name", "Ada");
    }
    void fromMenu(const QString& command) {
        find<QAction>(command).trigger();
        settle();
    }
    bool isOn(const QString& command) { return find<QAction>(command).isEnabled(); }
    QString rightAnswer(std::size_t step) const { return qText(modelAnswer(own.steps[step])); }

    const std::filesystem::path lessonFile = sourceDir() / "tests/core/frozen/lesson-format-2.toml";
    const Lesson lesson = openLesson(lessonFile);
    const Lesson own = variantOf(lesson, variantOfStudent(lesson, "Ada"));
};

TEST_F(Assigning, ALecturerTicksTasksAndSavesOneFile) {
    fromMenu("make assignment");
    EXPECT_FALSE(find<QWidget>("save assignment").isEnabled());
    find<QLineEdit>("assignment title").setText("Week 4: rings");
    find<QCheckBox>("assign cabling").click();
    find<QCheckBox>("assign puzzle sheet").click();
    find<QDoubleSpinBox>("points for puzzle sheet").setValue(2.5);
    click("add lesson file");
    nameFile(lessonFile);
    EXPECT_EQ(words("assignment total"), "3 tasks, 22.5 points");
    if (const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES"); !pictures.isEmpty())
        find<QWidget>("assignment total").window()->grab().save(pictures + "/assignment-maker.png");
    click("save assignment");
    nameFile(folder / "out.toml");
    const Assignment saved = openAssignment(folder / "out.toml");
    EXPECT_EQ(saved.id, "week-4-rings");
    ASSERT_EQ(saved.tasks.size(), 3U);
    EXPECT_EQ(saved.tasks[1].weight, 2.5);
    EXPECT_EQ(saved.tasks[2].lesson->variants, 3);
}

TEST_F(Assigning, AStudentAnswersTheirOwnVariantAndSeesTheirPoints) {
    beginAsAda();
    EXPECT_THAT(words("assignment note"), HasSubstr("Ada, you have 0 of 7 points"));
    click("task varied");
    EXPECT_EQ(shown().machine().unitCount(), own.variant == 1 ? 6 : 5);
    type("answer number", rightAnswer(0));
    click("leave lesson");
    EXPECT_EQ(words("progress of varied"), "1 of 3 questions done · 2 of 6 points");
    photograph("assignment");
    click("save assignment homework");
    nameFile(folder / "ada.toml");
    EXPECT_THAT(words("homework state"), HasSubstr("has all your work"));
    const HandedIn marked = Marker({lesson}).mark(folder / "ada.toml");
    EXPECT_EQ(marked.homework.assignment, "week-3");
    EXPECT_EQ(marked.marks.at(0).score, 1);
    EXPECT_EQ(marked.marks.at(0).isOwn, true);
    click("task varied");
    EXPECT_THAT(words("lesson place"), HasSubstr("2 of 3"));
}

TEST_F(Assigning, WhatWouldShowTheAnswerIsOffWhileAQuestionIsOpen) {
    const QStringList tools{"free space", "weak spots", "play",    "to-end",          "submit",
                            "export",     "save as",    "present", "show network lab"};
    beginAsAda();
    click("task varied");
    photograph("assignment-question");
    for (const QString& command : tools + QStringList{"edit lesson", "add step"})
        EXPECT_FALSE(isOn(command)) << command.toStdString();
    for (const char* control : {"lesson panels", "next step"})
        EXPECT_FALSE(find<QWidget>(control).isEnabled()) << control;
    EXPECT_THAT(words("state"), Not(HasSubstr("job")));
    clickPart(scene(), "0,0,0", Qt::RightButton);
    EXPECT_EQ(window.findChild<QMenu*>("context menu"), nullptr);

    type("answer number", "999");
    EXPECT_FALSE(isOn("free space"));
    type("answer number", rightAnswer(0));
    for (const QString& command : tools)
        EXPECT_TRUE(isOn(command)) << command.toStdString();
    EXPECT_FALSE(isOn("edit lesson"));

    click("next step");
    click("previous step");
    EXPECT_FALSE(isOn("free space"));
    click("leave lesson");
    EXPECT_NE(workspace().session.name(), qText(lesson.title));
    EXPECT_TRUE(isOn("free space") && isOn("add step"));
    EXPECT_TRUE(workspace().run.isPaused());
}

TEST_F(Assigning, AShownAnswerEarnsNothingAfterDiscardingOrOpeningAnOlderFile) {
    beginAsAda();
    click("save assignment homework");
    nameFile(folder / "ada.toml");
    click("task varied");
    click("show answer");
    click("leave lesson");
    click("close assignment");
    answer("Discard");

    HomeworkBook afterRestart;
    afterRestart.keepTriesIn(folder / "kept");
    afterRestart.begin(" ADA", "week-3");
    afterRestart.catchUpOn(own.key());
    EXPECT_EQ(afterRestart.triesAt(own.key(), "ends"), QStringList{"(shown)"});
    afterRestart.begin("Ada", "week-4");
    afterRestart.catchUpOn(own.key());
    EXPECT_TRUE(afterRestart.triesAt(own.key(), "ends").empty());

    fromMenu("open homework");
    nameFile(folder / "ada.toml");
    drop(folder / "week-3.toml");
    click("task varied");
    click("previous step");
    type("answer number", rightAnswer(0));
    click("leave lesson");
    EXPECT_EQ(words("progress of varied"), "1 of 3 questions done · 0 of 6 points");
}

TEST_F(Assigning, APuzzleThatCountsShowsNoOtherSchedule) {
    beginAsAda();
    const Puzzle puzzle(puzzleLevelNamed("line"), seedOfStudent("Ada"));
    find<HomeworkBook>().noteMoves(puzzle, puzzle.bestMoves(),
                                   puzzle.after(puzzle.bestMoves()).score);
    settle();
    EXPECT_THAT(words("progress of puzzle line"), HasSubstr("1 of 1 points"));
    click("task puzzle line");
    EXPECT_TRUE(find<QWidget>("puzzle own schedule").isVisible());
    EXPECT_FALSE(find<QWidget>("puzzle best schedule").isVisible());
    EXPECT_FALSE(find<QWidget>("puzzle compare").isVisible());
}

TEST_F(Assigning, TheEditorWorksOutTheAnswerBesideTheScene) {
    openExample("03", 600);
    fromMenu("add step");
    find<QLineEdit>("step title").setText("Twice");
    find<QPlainTextEdit>("step text").setPlainText("Look at job 5.");
    choose("step kind", "Predict a number");
    find<QLineEdit>("step question").setText("How many?");
    find<QLineEdit>("step hint").setText("Count them.");
    find<QPlainTextEdit>("step explanation").setPlainText("Two each, less one.");
    for (const auto& [typed, value] : {std::pair("7", "= 7"),
                                       {"{units of 5} *", "needs a number"},
                                       {"{units of 5} * 2 - 1", "= 7"}}) {
        find<QLineEdit>("step answer").setText(typed);
        settle();
        EXPECT_THAT(words("step answer value"), HasSubstr(value));
    }
    photograph("step-editor-beside");
    const auto onScreen = [](const QWidget& part) {
        return QRect(part.mapToGlobal(QPoint()), part.size());
    };
    EXPECT_FALSE(onScreen(find<StepEditor>()).intersects(onScreen(scene())));
    EXPECT_GT(scene().width(), 600);

    EXPECT_FALSE(window.close());
    answer("Save");
    answer("Cancel");
    find<QPlainTextEdit>("my recap").setPlainText("It has {units of");
    fromMenu("my lesson");
    EXPECT_THAT(words("recap problem"), HasSubstr("never closed"));
    find<QPlainTextEdit>("my recap").setPlainText("It has {units of 5} units.");
    fromMenu("save lesson");
    nameFile(folder / "twice.toml");
    const Lesson saved = openLesson(folder / "twice.toml");
    EXPECT_EQ(plainText(judgeAnswer(saved.steps.at(0), "8").hint), "Count them.");
    EXPECT_EQ(plainText(recapOf(saved)), "It has 4 units.");
}

} // namespace
} // namespace toroscope::test
