#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/scenario/lab_scene.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/teaching/lesson/student_edits.h"
#include "tests/support/lesson_answers.h"
#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/lesson/step_editor.h"
#include "ui/model/qt_text.h"
#include "ui/shell/window/file_menu.h"
#include "ui/views/picture/part_view.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTest>
#include <QTextDocumentFragment>

namespace toroscope::test {
namespace {

class LessonWindow : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        QObject::connect(&workspace(), &Workspace::lessonAnswered, &window,
                         [this](const QString&, const QString&, const QString& text) {
                             attempts.push_back(text.toStdString());
                         });
    }

    void fromMenu(const QString& action) {
        clickItem(find<QMenu>("lessons"), find<QAction>(action).text());
    }

    /// What a label shows, without its markup.
    std::string reads(const QString& label) {
        return QTextDocumentFragment::fromHtml(qText(words(label))).toPlainText().toStdString();
    }

    void clickOn(const std::string& name) {
        if (shown().machine().lines() && shown().machine().dims()[1] == 1) {
            clickPart(lineView(), name);
        } else {
            clickPart(scene(), name);
        }
    }

    void perform(const StudentEdits& edits) {
        for (const Override& setting : edits.settings) {
            const QString control = "answer " + qText(setting.name);
            if (settingNamed(setting.name).choices.empty()) {
                type(control, qText(setting.text));
            } else {
                choose(control, qText(setting.text));
            }
        }
        for (const Event& event : edits.events) {
            const bool kills = event.action == Action::KillJob;
            clickOn(kills ? shown().machine().partName(placementOf(event.target)->units().front())
                          : event.target);
            press(kills ? Qt::Key_K : Qt::Key_F);
        }
    }

    void give(const LessonStep& step, const std::string& text) {
        switch (step.question->kind) {
        case QuestionKind::Number: type("answer number", qText(text)); return;
        case QuestionKind::Choice: click("choice " + qText(text)); break;
        case QuestionKind::Click: clickOn(text); break;
        case QuestionKind::Do: perform(StudentEdits::parse(text, {})); break;
        }
        click("check answer");
    }

    void write(const QString& field, const QString& text) {
        if (auto* line = find<StepEditor>().findChild<QLineEdit*>(field)) {
            line->setText(text);
        } else {
            find<QPlainTextEdit>(field).setPlainText(text);
        }
    }

    std::vector<std::string> attempts;
};

class EveryLesson : public LessonWindow, public testing::WithParamInterface<int> {};

TEST_P(EveryLesson, PlaysToItsEndWithWrongAndRightAnswers) {
    const Lesson lesson = builtInLessons().at(GetParam());
    const QString action = "lesson " + qText(lesson.id);
    fromMenu(action);
    for (int number = 1; const LessonStep& step : lesson.steps) {
        SCOPED_TRACE(step.id);
        const QString picture = QString("lesson-%1-%2-").arg(GetParam()).arg(number++);
        ASSERT_EQ(reads("lesson step title"), step.title);
        EXPECT_EQ(reads("lesson text"), plainText(pageOf(step).text));
        EXPECT_EQ(seconds(), toSeconds(step.scene.at.value()));
        EXPECT_EQ(window.size(), QSize(1366, 768));
        EXPECT_EQ(labKeysOf(labSceneFrom(workspace().session.studyAsShown().view.lab)),
                  labKeysOf(labSceneFrom(step.scene.view.lab)));
        photograph(picture + "asked");

        attempts.clear();
        give(step, wrongAnswerTo(step));
        ASSERT_EQ(attempts.size(), 1U) << reads("lesson verdict");
        EXPECT_EQ(reads("lesson verdict"),
                  "✗ Not so. " + plainText(judgeAnswer(step, attempts[0]).explanation));

        click("step again");
        give(step, modelAnswer(step));
        ASSERT_EQ(attempts.size(), 2U) << reads("lesson verdict");
        EXPECT_THAT(reads("lesson verdict"), testing::StartsWith("✓ Right."));
        EXPECT_TRUE(judgeAnswer(step, attempts[1]).right);
        EXPECT_EQ(words("message"), "");
        photograph(picture + "right");
        click("next step");
    }
    EXPECT_FALSE(find<QWidget>("lesson pane").isVisible());
    if (!study().view.lab.empty()) press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_TRUE(find<QWidget>("panels").isVisible());
    EXPECT_TRUE(find<QAction>(action).text().endsWith(u'✓'));
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, EveryLesson,
                         testing::Range(0, static_cast<int>(builtInLessons().size())));

TEST_F(LessonWindow, TheWelcomeLeavesTheMachineInViewAndLeadsToALesson) {
    workspace().session.openSample(FileMenu::kFirstSample);
    fromMenu("welcome");
    EXPECT_FALSE(workspace().run.isPaused());
    const QWidget& strip = find<QWidget>("welcome strip");
    EXPECT_LE(strip.mapTo(&window, strip.rect().bottomLeft()).y(),
              scene().mapTo(&window, QPoint()).y());
    EXPECT_EQ(window.size(), QSize(1366, 768));
    photograph("welcome");
    click("start lessons");
    EXPECT_FALSE(strip.isVisible());
    EXPECT_THAT(words("lesson place"), HasSubstr("1 of"));

    emit find<QLabel>("lesson text").linkActivated("hop");
    EXPECT_THAT(words("glossary text"), testing::StartsWith("hop One link"));

    openExample("04", 0);
    EXPECT_FALSE(find<QWidget>("lesson pane").isVisible());
}

TEST_F(LessonWindow, TurningThePageShowsTheAnswerFirstAndCountsAsNoAttempt) {
    fromMenu("lesson cabling");
    press(Qt::Key_F11);
    press(Qt::Key_PageDown);
    EXPECT_THAT(reads("lesson verdict"), testing::StartsWith("Answer: 7."));
    photograph("lesson-presented");
    press(Qt::Key_PageDown);
    EXPECT_THAT(words("lesson place"), HasSubstr("2 of"));
    press(Qt::Key_PageUp);
    EXPECT_THAT(words("lesson place"), HasSubstr("1 of"));
    press(Qt::Key_Escape);
    EXPECT_FALSE(find<QWidget>("panels").isVisible());
    click("leave lesson");
    EXPECT_FALSE(find<QWidget>("panels").visibleRegion().isEmpty());
    photograph("lesson-left");
    EXPECT_TRUE(attempts.empty());
}

TEST_F(LessonWindow, TheKeyShowsRoundingAndAWaitingJobKeepsItsNearestMiss) {
    fromMenu("lesson fragmentation");
    EXPECT_THAT(reads("job key"), Not(HasSubstr("□")));
    click("show answer");
    EXPECT_THAT(reads("job key"), HasSubstr("■■■■■■■□□"));
    click("next step");
    click("next step");
    click("step again");
    EXPECT_FALSE(ghostLabels().empty());
    click("next step");
    click("show answer");
    EXPECT_NE(placementOf("F"), nullptr);
    EXPECT_TRUE(attempts.empty());
}

TEST_F(LessonWindow, ADroppedLessonShowsMarkupAsTextAndABrokenOneChangesNothing) {
    openExample("04", 600);
    drop(folder.write("broken.toml", "lesson = 'x'\n[[step]]\nid = 'a'\ntitle = 'A'\n"
                                     "text = '{wait of nobody}'\n[step.scene]\njobs = 1\n"));
    EXPECT_THAT(words("message"), HasSubstr("broken.toml:5: the scene has no job"));
    EXPECT_EQ(seconds(), 600);
    EXPECT_FALSE(find<QWidget>("lesson pane").isVisible());

    drop(sourceDir() / "tests/core/frozen/lesson-format-1.toml");
    EXPECT_THAT(reads("lesson text"), HasSubstr("<b>no markup</b>"));
    EXPECT_TRUE(find<QWidget>("panels").isVisible());
}

TEST_F(LessonWindow, AViewBecomesAStepThatIsSavedAndPlayed) {
    openExample("03", 600);
    selectJob("5");
    fromMenu("add step");
    write("step title", "A detour");
    write("step text", "Job 5 has {units of 5} units.");
    choose("step kind", "Predict a number");
    write("step question", "How many links?");
    write("step answer", "{links of 6}");
    write("step explanation", "It passes through {passes of 5} switches.");
    click("keep step");
    EXPECT_EQ(words("step problem"), "Answer: the scene has no job \"6\"");
    write("step answer", "{links of 5}");
    if (const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES"); !pictures.isEmpty())
        find<StepEditor>().grab().save(pictures + "/step-editor.png");
    click("keep step");

    EXPECT_FALSE(window.close());
    answer("Cancel");
    const auto path = folder.write("Week 3.txt", "").replace_extension("toml");
    fromMenu("save lesson");
    nameFile(path);
    EXPECT_EQ(openLesson(path).id, "week-3");

    openExample("04", 0);
    drop(path);
    EXPECT_EQ(reads("lesson text"), "Job 5 has 4 units.");
    EXPECT_EQ(seconds(), 600);
    EXPECT_EQ(selectedJob(), "5");
    type("answer number", "5");
    EXPECT_EQ(reads("lesson verdict"), "✓ Right. It passes through 2 switches.");
}

TEST_F(LessonWindow, ABuiltInLessonCanBeRearrangedAsOnesOwn) {
    fromMenu("lesson whole-line");
    fromMenu("edit lesson");
    click("workshop remove");
    answer("Cancel");
    EXPECT_EQ(find<QListWidget>("lesson steps").count(), 4);
    click("workshop remove");
    answer("Remove");
    click("workshop edit");
    write("step title", "Renamed");
    if (const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES"); !pictures.isEmpty())
        find<StepEditor>().grab().save(pictures + "/step-editor-choice.png");
    click("keep step");
    click("workshop move down");
    click("workshop play");
    EXPECT_THAT(words("lesson place"), HasSubstr("2 of 3"));
    EXPECT_EQ(reads("lesson step title"), "Renamed");
    click("choice 3");
    click("check answer");
    EXPECT_THAT(reads("lesson verdict"), testing::StartsWith("✓ Right."));
}

} // namespace
} // namespace toroscope::test
