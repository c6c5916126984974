#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/views/machine/machine_view.h"

#include <QComboBox>
#include <QDialog>
#include <QProgressBar>
#include <QSlider>
#include <QTabWidget>
#include <QTest>
#include <QTextBrowser>

namespace toroscope::test {
namespace {

using Watching = WindowTest;

TEST_F(Watching, FirstSamplePlaysAndShowsWhatTheTorusLoses) {
    find<QAction>("01-torus-or-multi-torus").trigger();
    waitFor([&] { return workspace().run.shown() && !shown().running.empty(); });
    EXPECT_EQ(workspace().run.frame().activity, Activity::Playing);
    settle();
    const double multiTorus = shown().history.ending()->utilization;

    choose("setting network", "torus");
    EXPECT_EQ(shown().machine().network(), "torus");
    EXPECT_EQ(workspace().run.frame().activity, Activity::Playing);
    EXPECT_GT(multiTorus, 1.5 * shown().history.ending()->utilization);
}

TEST_F(Watching, EveryExampleOpensWithoutAWarningAndRunsToItsEnd) {
    for (QAction* example : find<QWidget>("examples").actions()) {
        SCOPED_TRACE(example->objectName().toStdString());
        example->trigger();
        waitFor([&] { return !workspace().session.isLoading(); });
        EXPECT_THAT(workspace().session.name().toStdString(),
                    HasSubstr(example->objectName().toStdString()));
        EXPECT_EQ(words("message"), "");
        press(Qt::Key_End, Qt::ControlModifier);
        EXPECT_EQ(shown().summary.status, RunStatus::Finished);
    }
}

TEST_F(Watching, KeysPlayPauseStepAndRunToTheEnd) {
    openExample("04", 0);
    press(Qt::Key_Home, Qt::ControlModifier);
    EXPECT_EQ(shown().step, 0U);
    press(Qt::Key_Period);
    EXPECT_THAT(words("state"), HasSubstr("Job 1 arrives. The machine is empty. 1 job waits"));
    press(Qt::Key_Period);
    EXPECT_THAT(words("state"), HasSubstr("Job 1 starts. Half the machine is busy. No job waits."));

    press(Qt::Key_Space);
    waitFor([&] { return seconds() > 0; });
    press(Qt::Key_Space);
    EXPECT_TRUE(workspace().run.isPaused());

    press(Qt::Key_End, Qt::ControlModifier);
    EXPECT_EQ(shown().summary.jobsCompleted, 5);
    EXPECT_FALSE(find<QAction>("step").isEnabled());
}

TEST_F(Watching, FlatOutPlaysToTheEndAndStops) {
    openExample("04", 0);
    QTest::keyClick(&find<QSlider>("speed"), Qt::Key_End);
    press(Qt::Key_Space);
    waitFor([&] { return workspace().run.isPaused(); });
    EXPECT_EQ(shown().summary.status, RunStatus::Finished);
}

TEST_F(Watching, ALongRunShowsProgressAndCanBeCancelled) {
    workspace().session.open(folder.write("long.toml", "network = 'torus'\njobs = 900000\n"));
    waitFor([&] { return workspace().run.shown() != nullptr; });
    find<QAction>("to-end").trigger();
    waitFor([&] { return workspace().run.frame().activity == Activity::Travelling; });
    EXPECT_TRUE(find<QProgressBar>("progress").isVisible());
    click("cancel work");
    EXPECT_TRUE(workspace().run.isPaused());
    EXPECT_FALSE(shown().history.complete());
    EXPECT_FALSE(find<QProgressBar>("progress").isVisible());
}

TEST_F(Watching, ClickingAUnitSelectsItsJobAndShowsItsSwitches) {
    openExample("02", 900);
    EXPECT_THAT(hoverPart(scene(), "3,0,0"), HasSubstr("3,0,0"));
    clickPart(scene(), "3,0,0");
    EXPECT_EQ(selectedJob(), "2");
    EXPECT_THAT(words("details"), HasSubstr("job 2: running"));
    EXPECT_THAT(words("details"), HasSubstr("Switch x:0,0:3"));
    photograph("unit");
    clickPart(lineView(), "6,0,0");
    EXPECT_EQ(selectedJob(), "3");
    press(Qt::Key_Escape);
    EXPECT_EQ(selectedJob(), "");
}

TEST_F(Watching, EachWayOfSeeingInsideChangesThePicture) {
    open("jobs = 200\nload = 2", 20000);
    workspace().selection.select(shown().running.front().job);
    auto& view = find<MachineView>("scene");
    const QImage plain = view.grabImage();
    for (const Qt::Key key : {Qt::Key_E, Qt::Key_I, Qt::Key_R, Qt::Key_S, Qt::Key_H}) {
        press(key);
        EXPECT_NE(view.grabImage(), plain) << static_cast<char>(key);
        press(key);
        EXPECT_EQ(view.options(), SceneOptions());
    }
    find<QAction>("slice z").trigger();
    QTest::keyClick(&find<QSlider>("slice layer"), Qt::Key_Right);
    EXPECT_EQ(view.options().slice, (Slice{2, 1, 1}));
    const QImage sliced = view.grabImage();
    EXPECT_NE(sliced, plain);
    press(Qt::Key_4);
    EXPECT_NE(view.grabImage(), sliced);
}

TEST_F(Watching, AFlatMachineHidesWhatDoesNotApply) {
    open("network = 'flat'\ndims = '128'\njobs = 100", 9000);
    EXPECT_FALSE(lineView().isVisible());
    click("all settings");
    EXPECT_FALSE(find<QComboBox>("quick allocator").isVisible());
    EXPECT_FALSE(find<QComboBox>("setting allocator").isVisible());
    EXPECT_FALSE(find<QAction>("level line").isVisible());
    EXPECT_FALSE(find<QAction>("design line").isVisible());
    photograph("flat");
}

TEST_F(Watching, ARefusedSettingSaysWhyAndLeavesTheRun) {
    openExample("04", 1000);
    const RunSetupPtr before = shown().setup;
    type("setting dims", "9x9x9");
    EXPECT_THAT(words("message"), HasSubstr("8"));
    type("setting load", "lots");
    EXPECT_THAT(words("message"), HasSubstr("\"lots\""));
    EXPECT_EQ(shown().setup, before);
    EXPECT_FALSE(window.isWindowModified());
    photograph("refused");

    type("setting dims", "8x4x1");
    EXPECT_EQ(words("message"), "");
    EXPECT_EQ(shown().machine().unitCount(), 32);
    EXPECT_EQ(seconds(), 1000);
}

TEST_F(Watching, ASelectedJobShowsTheUnitsThatOnlyRoundItUp) {
    open("dims = '3x3x1'\n[[job]]\nrun = 9\nsize = 7", 1);
    selectJob("1");
    ASSERT_THAT(ghostLabels(), testing::ElementsAre("Held, but not needed"));
    EXPECT_EQ(workspace().overlay.marks().ghosts.front().placement.unitCount, 2);
}

TEST_F(Watching, AJobsNameStaysText) {
    open("[[job]]\nid = '<b>x</b>&y'\nsubmit = 0\nrun = 9\nsize = 1", 1);
    clickPart(lineView(), "0,0,0");
    EXPECT_THAT(words("details"), HasSubstr("<b>x</b>&y"));
}

TEST_F(Watching, TheKeySheetListsTheMenusKeys) {
    openExample("02", 0);
    press(Qt::Key_F1);
    EXPECT_THAT(find<QDialog>("key sheet")
                    .findChild<QTextBrowser*>()
                    ->toPlainText()
                    .simplified()
                    .toStdString(),
                HasSubstr("Play or pause Space"));
}

TEST_F(Watching, OnTheSdscLogTheMultiTorusDoesTwiceTheWork) {
    const auto log = realLog(kSdscLog);
    if (!log) GTEST_SKIP() << "the SDSC log is absent";
    drop(*log);
    EXPECT_THAT(words("counts"), HasSubstr("54,034 jobs, 5,681 skipped"));
    type("setting load", "1");
    const double multiTorus = shown().history.ending()->utilization;
    goTo(2e7);
    photograph("sdsc");
    choose("setting network", "torus");
    EXPECT_GT(multiTorus, 1.9 * shown().history.ending()->utilization);
}

} // namespace
} // namespace toroscope::test
