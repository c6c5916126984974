#include "core/policy/external/fault.h"
#include "tests/support/own_program.h"
#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/trial.h"

#include <QAction>
#include <QElapsedTimer>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTreeView>

namespace toroscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class OwnAllocatorWindow : public WindowTest {
protected:
    static constexpr auto kLine = R"(network = "mesh"
dims = "6x1x1"
allocator-command = "python3 mine.py"
job = [{id = 1, run = 100, shape = "2x1x1", positions = [[1, 2], [0], [0]]},
       {id = 2, submit = 10, run = 50, shape = "2x1x1"},
       {id = 3, submit = 20, run = 50, shape = "2x1x1"}]
)";

    void copyExample(const std::string& name) {
        copy_file(sourceDir() / "examples" / name, folder / "mine.py",
                  std::filesystem::copy_options::overwrite_existing);
    }
    void agreeTo(const std::string& toml, double seconds) {
        open(toml, seconds);
        click("program remedy");
    }
    std::string notice() {
        QString text =
            QTextDocumentFragment::fromHtml(qText(words("program notice"))).toPlainText();
        return text.remove(QChar(0x200B)).simplified().toStdString();
    }
    std::string errors() {
        return find<QPlainTextEdit>("program errors").toPlainText().toStdString();
    }
    /// Agrees to a program that hangs, and returns once it has.
    void startHanging() {
        folder.write("mine.py", pythonAllocator(spawnSleepers() + "time.sleep(100)"));
        open(std::string(kLine) + "allocator-timeout = 100", 10);
        find<QPushButton>("program remedy").click();
        waitFor([this] { return exists(folder / "pids"); });
    }
};

TEST_F(OwnAllocatorWindow, AFilesCommandWaitsForAYes) {
    copyExample("first_fit.py");
    open("jobs = 50\nallocator-command = 'touch ran; python3 mine.py # <b>'", 20000);
    EXPECT_THAT(notice(), HasSubstr("Command: touch ran; python3 mine.py # <b>"));
    EXPECT_THAT(notice(), HasSubstr("Folder: " + canonical(folder.path()).string()));
    photograph("own-allocator-consent");
    press(Qt::Key_R, Qt::ControlModifier);
    type("setting allocator-folder", pathText(folder / "."));
    type("setting seed", "2");
    EXPECT_FALSE(exists(folder / "ran"));

    click("program remedy");
    EXPECT_TRUE(exists(folder / "ran"));
    EXPECT_EQ(notice(), "");
    EXPECT_EQ(seconds(), 20000);
    EXPECT_EQ(shown().history.ending()->jobsCompleted, 50);
}

TEST_F(OwnAllocatorWindow, ASchedulersCommandWaitsForAYesToo) {
    copyExample("easy_scheduler.py");
    open("jobs = 20\nscheduler-command = 'touch ran; python3 mine.py'", 20000);
    EXPECT_THAT(notice(), HasSubstr("This scenario's scheduler is a command"));
    photograph("own-scheduler-consent");
    type("setting scheduler-folder", pathText(folder / "."));
    EXPECT_FALSE(exists(folder / "ran"));

    click("program remedy");
    EXPECT_EQ(notice(), "");
    EXPECT_EQ(shown().history.ending()->jobsCompleted, 20);

    find<QAction>("use scheduler").trigger();
    nameFile(folder.write("broken.py", "raise ValueError('oh no')"));
    EXPECT_THAT(notice(), HasSubstr("ValueError: oh no"));
    photograph("own-scheduler-crash");
}

TEST_F(OwnAllocatorWindow, FreeSpaceAsksNoSchedulerThatHasHalted) {
    drop(folder.write("own.toml", "scheduler = 'external'\njobs = 5\n[view]\nat = 0"));
    ASSERT_TRUE(shown().head);
    EXPECT_FALSE(tryHead(shown()));
}

TEST_F(OwnAllocatorWindow, ACommandThatIsTypedOrChosenIsItsOwnYes) {
    open("jobs = 30", 9000);
    EXPECT_FALSE(find<QWidget>("program panel").isVisible());
    choose("setting allocator", "external");
    EXPECT_THAT(notice(), HasSubstr("Type its command"));
    type("setting allocator-command", qText(exampleCommand("first_fit.py")));
    EXPECT_EQ(shown().history.ending()->status, RunStatus::Finished);

    find<QAction>("use program").trigger();
    nameFile(folder.write("it's mine.py", pythonAllocator("return {'placement': 'none'}")));
    EXPECT_EQ(shown().history.ending()->status, RunStatus::CannotCope);
}

TEST_F(OwnAllocatorWindow, TheTutorialsBugIsDrawnAndAReloadPicksUpTheMend) {
    copyExample("first_fit_with_a_bug.py");
    agreeTo("jobs = 200\ndims = '8x4x4'\nallocator-command = 'python3 mine.py'", 0);
    EXPECT_THAT(notice(), HasSubstr("The run will halt: at day 0"));
    click("program remedy");
    ASSERT_THAT(notice(), HasSubstr("The run halts here"));
    const ProgramFault fault = *shown().summary.fault;
    EXPECT_THAT(ghostLabels(), ElementsAre("The invalid proposal"));
    EXPECT_EQ(workspace().overlay.marks().blockingParts, fault.marked);
    EXPECT_FALSE(fault.marked.empty());
    photograph("own-allocator-overlap");
    const double haltedAt = seconds();
    press(Qt::Key_Comma);
    EXPECT_THAT(ghostLabels(), IsEmpty());
    press(Qt::Key_Period);

    copyExample("first_fit.py");
    showTab("panels", "Decision");
    click("reload and rerun");
    EXPECT_EQ(notice(), "");
    EXPECT_EQ(seconds(), haltedAt);
    EXPECT_THAT(words("decision summary"),
                HasSubstr("Job " + shown().workload()[*fault.job].name + " ("));
    EXPECT_THAT(rows(find<QTreeView>("candidates")), Contains(HasSubstr("units taken")));
    EXPECT_FALSE(workspace().session.isModified());
    photograph("own-allocator-mended");
}

TEST_F(OwnAllocatorWindow, AMissingLinkIsMarked) {
    folder.write("mine.py",
                 pythonAllocator("return {'placement': {'positions': [[0, 3], [0], [0]]}}"));
    agreeTo(kLine, 10);
    EXPECT_THAT(notice(), HasSubstr("link x:0,0:1-2 is held by job 1"));
    EXPECT_THAT(workspace().overlay.marks().blockingParts, ElementsAre(part("x:0,0:1-2")));
    photograph("own-allocator-link");
}

TEST_F(OwnAllocatorWindow, ACrashShowsItsTracebackAndTheRunStaysOpen) {
    folder.write("mine.py",
                 pythonAllocator("print('<i>thinking', file=sys.stderr)\nreturn q['nope']"));
    agreeTo(kLine, 15);
    EXPECT_THAT(notice(), HasSubstr("KeyError: 'nope'"));
    EXPECT_THAT(errors(), HasSubstr("[question 1: job 2 at 10 s]\n<i>thinking\nTraceback"));
    selectJob("2");
    photograph("own-allocator-crash");
    EXPECT_THAT(words("details"), HasSubstr("There is no telling why it waits"));
    showTab("panels", "Decision");
    EXPECT_THAT(words("decision summary"), HasSubstr("The allocator failed"));
    goTo(5);
    EXPECT_NE(placementOf("1"), nullptr);
}

TEST_F(OwnAllocatorWindow, ItRunsSideBySideWithABuiltIn) {
    copyExample("first_fit.py");
    agreeTo("jobs = 100\nallocator-command = 'python3 mine.py'", 30000);
    showTab("panels", "Compare");
    auto& menu = find<QMenu>("compare with");
    menu.popup(window.geometry().center());
    clickItem(menu, "first-fit");
    EXPECT_EQ(workspace().run.frame().other->available, shown().available);
    photograph("own-allocator-beside");

    folder.write("mine.py", pythonAllocator("return 1 / 0"));
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_THAT(notice(), HasSubstr("The run beside this one halts"));
    click("program remedy");
    EXPECT_EQ(shown().summary.status, RunStatus::Halted);
}

TEST_F(OwnAllocatorWindow, AGridsDecisionShowsTheProgramsCandidates) {
    folder.write("mine.py", pythonAllocator(R"(n = q["units"]
ends = [{"nodes": free[:n], "score": free[0]}, {"nodes": free[-n:], "score": free[-n], "note": "far end"}]
return {"placement": {"nodes": free[:n]}, "candidates": ends, "note": "Lowest first."})",
                                            "{'score_name': 'First'}"));
    agreeTo("network = 'grid-mesh'\ndims = '8x8'\nallocator-command = 'python3 mine.py'\n"
            "job = [{run = 99, size = 9}, {submit = 5, run = 99, size = 12}]",
            5);
    showTab("panels", "Decision");
    EXPECT_THAT(words("decision summary"), HasSubstr("Lowest first."));
    auto& table = find<QTreeView>("candidates");
    EXPECT_THAT(rows(table), ElementsAre("Node sets (1)|9|chosen", "Node sets (1)|52|worse"));
    clickCell(table, table.model()->index(1, 0));
    EXPECT_EQ(words("story"), "nodes 52-63: far end.");
    choose("second opinion from", "mbs");
    EXPECT_THAT(ghostLabels(), ElementsAre("Candidate", "The allocator's choice", "mbs"));
    photograph("own-allocator-grid");
}

TEST_F(OwnAllocatorWindow, AnExperimentAsksBeforeItRunsAFilesCommand) {
    qputenv("XDG_CACHE_HOME", pathText(folder / "cache").toUtf8());
    open("jobs = 5\nallocator-command = 'touch ran'", 0);
    press(Qt::Key_3, Qt::ControlModifier);
    click("run experiment");
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("touch ran"));
    EXPECT_FALSE(exists(folder / "ran"));
    answer("Run this command");
    EXPECT_TRUE(exists(folder / "ran"));
}

TEST_F(OwnAllocatorWindow, AHangCanBeStopped) {
    startHanging();
    waitFor([this] { return notice().starts_with("Your program has not answered for"); });
    click("program remedy");
    EXPECT_THAT(notice(), HasSubstr("the program gave no answer in"));
    EXPECT_THAT(survivorsIn(folder), IsEmpty());
}

TEST_F(OwnAllocatorWindow, AHangDoesNotKeepAnotherFileFromOpening) {
    startHanging();
    QElapsedTimer timer;
    timer.start();
    openExample("04", 0);
    EXPECT_LT(timer.elapsed(), 90'000); // short of the timeout
    EXPECT_THAT(survivorsIn(folder), IsEmpty());
}

TEST(OwnAllocatorClosing, AHangDoesNotKeepTheWindowFromClosing) {
    const TempFolder folder;
    folder.write("mine.py", pythonAllocator(spawnSleepers() + "time.sleep(100)"));
    QElapsedTimer timer;
    timer.start();
    {
        MainWindow window;
        window.workspace().session.open(
            folder.write("s.toml",
                         "allocator-command = 'python3 mine.py'\nallocator-timeout = 100"),
            {.allowsCommands = true});
        ASSERT_TRUE(QTest::qWaitFor([&] { return exists(folder / "pids"); }, 60'000));
    }
    EXPECT_LT(timer.elapsed(), 90'000); // short of the timeout
    EXPECT_THAT(survivorsIn(folder), IsEmpty());
}

} // namespace
} // namespace toroscope::test
