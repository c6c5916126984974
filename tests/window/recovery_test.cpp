#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/paths.h"
#include "tests/support/swf_text.h"
#include "tests/window/window_test.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/experiments_page.h"
#include "ui/features/lesson/lesson_workshop.h"
#include "ui/features/lesson/step_editor.h"
#include "ui/features/netlab/designer/price_editor.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/model/qt_text.h"
#include "ui/panels/breakpoints_panel.h"
#include "ui/shell/recovery/copy_keeper.h"
#include "ui/shell/recovery/recovery.h"
#include "ui/shell/recovery/recovery_dialog.h"
#include "ui/views/charts/gantt_view.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

#include <algorithm>
#include <memory>

namespace toroscope::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

/// `other` does the work and crashes, and `window` is the next start.
class Recovering : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("04", 0);
        recovery = &window.keepCopiesIn(copiesFolder());
    }
    void TearDown() override { QSettings().remove("experiments"); }

    QString copiesFolder() const { return pathText(folder / "data/recovery"); }
    QStringList copies() const { return QDir(copiesFolder()).entryList({"*.toml"}, QDir::Files); }
    std::string textOf(const QString& copy) const {
        return folder.read("data/recovery/" + copy.toStdString());
    }
    void waitForCopyWith(const std::string& text) {
        waitFor([&] {
            return std::ranges::any_of(copies(), [&](const QString& copy) {
                QFile file(copiesFolder() + '/' + copy);
                return file.open(QIODevice::ReadOnly) && file.readAll().contains(text.c_str());
            });
        });
    }
    void waitForNoFiles() {
        waitFor([this] { return QDir(copiesFolder()).isEmpty(); });
    }

    void startOther(const std::filesystem::path& file) {
        other = std::make_unique<MainWindow>();
        other->keepCopiesIn(copiesFolder());
        other->workspace().session.open(file, {.at = fromSeconds(60)});
        waitFor([this] { return other->isSettled(); });
    }
    void editInOther(const std::filesystem::path& file, const std::string& seed) {
        startOther(file);
        other->workspace().session.setSetting("seed", seed);
        waitForCopyWith("seed = " + seed);
    }
    /// It ends without being closed.
    void crashOther() { other.reset(); }

    static void changeHomework(const MainWindow& in) {
        auto* book = in.findChild<HomeworkBook*>();
        book->begin("Ada");
        book->noteAnswer({"cabling"}, "count", "7");
    }
    static void changeLesson(const MainWindow& in, const QString& path) {
        auto* workshop = in.findChild<LessonWorkshop*>();
        workshop->takeUp(openLesson(sourceDir() / "tests/core/frozen/lesson-format-1.toml"), path);
        QTest::keyClicks(workshop->findChild<QLineEdit*>("lesson title"), " again");
    }
    static void changeExperiment(const MainWindow& in) {
        in.findChild<QAction*>("show experiments")->trigger();
        in.findChild<QSpinBox*>("replicates")->setValue(17);
    }
    static void changePrices(const MainWindow& in) {
        in.findChild<QAction*>("show network lab")->trigger();
        auto* cable = in.findChild<QLineEdit*>("prices cable");
        cable->selectAll();
        QTest::keyClicks(cable, "123\r");
    }

    std::vector<std::string> offered() { return rows(find<QTreeWidget>("copies")); }
    void recover(const QString& kind) {
        auto& list = find<QTreeWidget>("copies");
        list.setCurrentItem(list.findItems(kind, Qt::MatchExactly, 1).at(0));
        click("recover copy");
    }
    std::string question() { return find<QMessageBox>().text().toStdString(); }
    std::filesystem::path writeStudyWithLog() {
        folder.write("logs/own.swf", swfRecord(1, 0, 100, 8) + swfRecord(2, 50, 100, 16));
        return folder.write("work/mine.toml", "workload = '../logs/own.swf'\n");
    }

    Recovery* recovery = nullptr;
    std::unique_ptr<MainWindow> other;
};

TEST_F(Recovering, AStudyComesBackModifiedWithItsNamePathBranchesAndView) {
    const auto original = writeStudyWithLog();
    const std::string before = folder.read("work/mine.toml");
    startOther(std::filesystem::relative(original));
    other->workspace().session.edit("a branch", [](Study& study) {
        study.shown = study.fork("cut");
        study.scenario().events.push_back(
            {.at = fromSeconds(10), .action = Action::FailUnit, .target = "7,7,7"});
    });
    waitForCopyWith("fail-unit");
    other->workspace().selection.select(other->workspace().run.shown()->workload().find("2"));
    other->findChild<BreakpointsPanel*>()->setStops({{{Breakpoint::Kind::Failure}}});
    const std::pair zoomed(fromSeconds(10), fromSeconds(30));
    other->findChild<GanttView*>()->setZoom({zoomed});
    waitForCopyWith("job = \"2\"");
    EXPECT_THAT(textOf(copies().front()), HasSubstr("workload = \"/"));
    crashOther();

    ASSERT_TRUE(recovery->offer());
    EXPECT_THAT(offered(), ElementsAre(StartsWith("mine.toml|Scenario|")));
    recover("Scenario");
    EXPECT_EQ(workspace().session.name(), "mine.toml");
    EXPECT_TRUE(window.isWindowModified());
    ASSERT_THAT(study().branches, SizeIs(2));
    EXPECT_THAT(study().scenario().events, SizeIs(1));
    EXPECT_EQ(seconds(), 60);
    EXPECT_EQ(selectedJob(), "2");
    EXPECT_THAT(workspace().run.breakpoints(), SizeIs(1));
    EXPECT_EQ(find<GanttView>().zoom().times, zoomed);
    EXPECT_EQ(folder.read("work/mine.toml"), before);
    EXPECT_THAT(copies(), Not(IsEmpty()));

    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(folder.read("work/mine.toml"), HasSubstr(R"(workload = "../logs/own.swf")"));
    waitForNoFiles();
}

TEST_F(Recovering, EveryOtherKindOfWorkComesBackUnsaved) {
    startOther(folder.write("mine.toml", "jobs = 5"));
    changeHomework(*other);
    changeLesson(*other, pathText(folder / "week-3.toml"));
    changeExperiment(*other);
    changePrices(*other);
    waitFor([this] { return copies().size() == 4; });
    crashOther();

    ASSERT_TRUE(recovery->offer());
    for (const char* kind : {"Homework", "Lesson", "Experiment", "Prices"})
        recover(kind);
    EXPECT_THAT(find<HomeworkBook>().triesAt({"cabling"}, "count"), ElementsAre("7"));
    EXPECT_THAT(find<QLineEdit>("lesson title").text().toStdString(), HasSubstr(" again"));
    EXPECT_EQ(find<ExperimentsPage>().model().draft().replication.count, 17);
    EXPECT_EQ(find<PriceEditor>().prices().cablePrice, 123);
    EXPECT_EQ(words("prices state"), "Not saved");
    EXPECT_EQ(std::ranges::count_if(window.work(), &UnsavedWork::isUnsaved), 4);
    find<QAction>("save lesson").trigger();
    EXPECT_EQ(pathOf(find<QFileDialog>().selectedFiles().front()), folder / "week-3.toml");
}

TEST_F(Recovering, ClosingAsksAboutEveryKindAndOnlyACleanExitDropsTheCopies) {
    type("setting seed", "2");
    changeHomework(window);
    changeLesson(window, {});
    changeExperiment(window);
    changePrices(window);
    waitFor([this] { return copies().size() == 5; });
    // To cancel at the last question takes back every Discard before it.
    for (const char* last : {"Cancel", "Discard"}) {
        EXPECT_THAT(copies(), SizeIs(5));
        EXPECT_FALSE(window.close());
        for (const char* work : {"price list", "experiment", "lesson", "answers"}) {
            EXPECT_THAT(question(), HasSubstr(work));
            answer("Discard");
        }
        EXPECT_THAT(question(), HasSubstr("scenario"));
        answer(last);
    }
    EXPECT_FALSE(window.isVisible());
    EXPECT_TRUE(QDir(copiesFolder()).isEmpty());
}

TEST_F(Recovering, ACopyGoesWhenItsChangeIsUndone) {
    type("setting seed", "22");
    waitForCopyWith("seed = 22");
    workspace().session.undo();
    waitForNoFiles();
    EXPECT_FALSE(recovery->offer());
}

TEST_F(Recovering, ARunningWindowKeepsItsCopyAndEveryCrashIsOffered) {
    editInOther(folder.write("first.toml", "jobs = 5"), "11");
    QFile lock(copiesFolder() + '/' + copies().front() + ".lock");
    ASSERT_TRUE(lock.open(QIODevice::Append));
    lock.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime);
    EXPECT_FALSE(recovery->offer());
    crashOther();
    editInOther(folder.write("<b>second\".toml", "jobs = 5"), "22");
    crashOther();

    ASSERT_TRUE(recovery->offer());
    EXPECT_THAT(offered(), ElementsAre(StartsWith("<b>second\".toml|"), StartsWith("first.toml|")));
    EXPECT_THAT(CopyFile::takeAbandoned(copiesFolder()), IsEmpty());
    click("recover later");
    EXPECT_THAT(CopyFile::takeAbandoned(copiesFolder()), SizeIs(2));

    find<QAction>("recover").trigger();
    settle();
    click("discard copy");
    EXPECT_THAT(offered(), ElementsAre(StartsWith("first.toml|")));
    window.close();
    ASSERT_THAT(copies(), SizeIs(1));
    EXPECT_THAT(textOf(copies().front()), HasSubstr("seed = 11"));
}

TEST_F(Recovering, WorkThatIsOpenIsAskedAboutFirstAndARecoveredExampleIsNoScratch) {
    startOther(folder.write("mine.toml", "jobs = 5"));
    other->workspace().session.openSample(":/samples/04-backfilling.toml", {.at = Time{}});
    other->workspace().session.setSetting("seed", "11");
    waitForCopyWith("seed = 11");
    crashOther();

    type("setting seed", "22");
    ASSERT_TRUE(recovery->offer());
    recover("Scenario");
    answer("Cancel");
    EXPECT_EQ(study().scenario().text("seed"), "22");
    recover("Scenario");
    answer("Discard");
    EXPECT_EQ(study().scenario().text("seed"), "11");
    drop(folder / "mine.toml");
    EXPECT_THAT(question(), HasSubstr("Save your changes"));
}

TEST_F(Recovering, ACommandStillWaitsForAYesAndKeepsItsFolder) {
    editInOther(folder.write("work/mine.toml", "jobs = 5\nallocator-command = 'touch ran'"), "11");
    crashOther();
    ASSERT_TRUE(recovery->offer());
    recover("Scenario");
    EXPECT_THAT(words("program notice"), HasSubstr("has not been run"));
    EXPECT_TRUE(equivalent(std::filesystem::path(study().scenario().text("allocator-folder")),
                           folder / "work"));
    EXPECT_FALSE(exists(folder / "work/ran"));
}

TEST_F(Recovering, ACopyWhoseLogHasGoneIsKeptUntilTheLogIsBack) {
    editInOther(writeStudyWithLog(), "11");
    crashOther();
    std::filesystem::rename(folder / "logs", folder / "away");
    ASSERT_TRUE(recovery->offer());
    recover("Scenario");
    EXPECT_THAT(words("recovery note"), HasSubstr("own.swf"));
    EXPECT_THAT(words("recovery note"), HasSubstr("The copy is kept"));
    EXPECT_EQ(workspace().session.name(), "04-backfilling.toml");

    std::filesystem::rename(folder / "away", folder / "logs");
    recover("Scenario");
    EXPECT_EQ(workspace().session.name(), "mine.toml");
}

TEST_F(Recovering, ADamagedCopyIsExplainedAndKept) {
    folder.write("data/recovery/scenario-1.toml", "");
    folder.write("data/recovery/homework-2.toml",
                 "# Unsaved work: {\"name\":\"Ada\"}\nstudent = [");
    ASSERT_TRUE(recovery->offer());
    recover("Scenario");
    EXPECT_THAT(words("recovery note"), HasSubstr("damaged"));
    recover("Homework");
    EXPECT_THAT(words("recovery note"), HasSubstr("homework-2.toml:2"));
    window.close();
    EXPECT_THAT(QDir(copiesFolder()).entryList(QDir::Files),
                ElementsAre("homework-2.toml", "scenario-1.toml"));
}

TEST_F(Recovering, ACopyThatWasBeingOpenedInACrashIsOnlyOfferedWithAWarning) {
    editInOther(folder.write("mine.toml", "jobs = 5"), "11");
    crashOther();
    startOther(folder / "mine.toml");
    ASSERT_TRUE(other->findChild<Recovery*>()->offer());
    other->findChild<QAbstractButton*>("recover copy")->click();
    crashOther();

    ASSERT_TRUE(recovery->offer());
    EXPECT_THAT(words("recovery note"), HasSubstr("stopped when this was last recovered"));
    EXPECT_EQ(workspace().session.name(), "04-backfilling.toml");
}

TEST_F(Recovering, AFolderThatCannotBeWrittenIsToldOfOnce) {
    folder.write("data", "a file in the folder's way");
    type("setting seed", "22");
    waitFor([this] { return !words("message").empty(); });
    EXPECT_THAT(words("message"), HasSubstr("No copy of your work can be kept"));
    click("dismiss");

    int failures = 0;
    const QObject listener;
    for (const CopyKeeper* keeper : window.findChildren<CopyKeeper*>())
        QObject::connect(keeper, &CopyKeeper::failed, &listener, [&] { ++failures; });
    changeHomework(window);
    waitFor([&] { return failures > 0; });
    EXPECT_EQ(words("message"), "");

    std::filesystem::remove(folder / "data");
    type("setting seed", "33");
    waitForCopyWith("seed = 33");
}

TEST_F(Recovering, AFirstStepComesBackHalfTypedWithItsScene) {
    const QString halfTyped = "Größe \"{free-un\n# and \x7F more";
    startOther(writeStudyWithLog());
    other->findChild<QAction*>("add step")->trigger();
    other->findChild<QPlainTextEdit*>("step text")->setPlainText(halfTyped);
    other->findChild<QComboBox*>("step kind")->setCurrentText("Choose");
    other->findChild<QLineEdit*>("step choice, row 2")->setText("The second");
    waitForCopyWith("The second");
    const QJsonObject typed = other->findChild<StepEditor*>()->fields();
    crashOther();

    ASSERT_TRUE(recovery->offer());
    recover("Lesson");
    EXPECT_EQ(find<QPlainTextEdit>("step text").toPlainText(), halfTyped);
    EXPECT_EQ(find<StepEditor>().fields(), typed);
    EXPECT_EQ(find<StepEditor>().step().scene.at, fromSeconds(60));
    EXPECT_EQ(find<QListWidget>("lesson steps").count(), 0);
    find<StepEditor>().reject();
    answer("Discard");
    waitForNoFiles();
}

TEST_F(Recovering, AStepBeingEditedComesBackInItsPlace) {
    const Lesson lesson = builtInLessons().front();
    startOther(writeStudyWithLog());
    other->findChild<LessonWorkshop*>()->takeUp(lesson, {});
    other->findChild<QListWidget*>("lesson steps")->setCurrentRow(1);
    other->findChild<QAbstractButton*>("workshop edit")->click();
    other->findChild<QLineEdit*>("step title")->setText("Renamed");
    waitForCopyWith("Renamed");
    crashOther();

    ASSERT_TRUE(recovery->offer());
    recover("Lesson");
    click("keep step");
    const Lesson now = parseLesson(find<LessonWorkshop>().draft().text(), "copy");
    ASSERT_EQ(now.steps.size(), lesson.steps.size());
    EXPECT_EQ(now.steps[1].title, "Renamed");
    EXPECT_EQ(now.steps[1].id, lesson.steps[1].id);
}

} // namespace
} // namespace toroscope::test
