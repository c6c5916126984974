#include "tests/window/window_test.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/gallery.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/machine/machine_view.h"

#include <QAction>
#include <QApplication>
#include <QListWidget>
#include <QTabWidget>
#include <QTest>
#include <QWheelEvent>

namespace toroscope::test {
namespace {

class Reopening : public WindowTest {
protected:
    StageView& stage() { return static_cast<StageView&>(scene()); }
    /// By way of another example, so that nothing is left over from before.
    void saveAndReopen() {
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        nameFile(folder / "handout.toml");
        openExample("03", 0);
        drop(folder / "handout.toml");
        ASSERT_EQ(words("message"), "");
    }
};

TEST_F(Reopening, GivesBackTheCameraSelectionAndSwitches) {
    open("jobs = 200", 20000);
    selectJob(QString::fromStdString(shown().workload()[shown().running.front().job].name));
    for (const Qt::Key key : {Qt::Key_E, Qt::Key_R, Qt::Key_I, Qt::Key_Left, Qt::Key_Up, Qt::Key_G})
        press(key);
    find<QAction>("slice y").trigger();
    showTab("panels", "Failures");
    window.picture();
    const auto state = [this] {
        return std::tuple(seconds(), selectedJob(), workspace().selection.line(),
                          find<MachineView>("scene").options(),
                          find<QTabWidget>("lower tabs").currentIndex(),
                          find<QTabWidget>("panels").currentIndex());
    };
    const auto before = state();
    const CameraPose pose = stage().cameraPose();

    saveAndReopen();
    EXPECT_EQ(state(), before);
    EXPECT_TRUE(workspace().run.isPaused());
    EXPECT_NEAR(stage().cameraPose().azimuth, pose.azimuth, 1e-3);
    EXPECT_NEAR(stage().cameraPose().elevation, pose.elevation, 1e-3);
    EXPECT_NEAR(stage().cameraPose().zoom, pose.zoom, 1e-3);

    openExample("04", 0);
    EXPECT_EQ(find<MachineView>("scene").options(), SceneOptions());
    EXPECT_EQ(stage().cameraPose(), stage().poseFor(CameraPreset::Isometric));
}

TEST_F(Reopening, GivesBackTheBreakpointsAndTheGanttZoom) {
    openExample("04", 600);
    press(Qt::Key_G);
    auto& gantt = find<GanttView>();
    gantt.makeCurrent();
    const auto whole = gantt.visibleTimes();
    for (const auto modifier : {Qt::NoModifier, Qt::ControlModifier}) {
        QWheelEvent wheel(gantt.rect().center(), {}, {}, {0, 240}, {}, modifier, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&gantt, &wheel);
    }
    const auto times = gantt.visibleTimes();
    const auto unitsInView = gantt.zoom().rows;
    ASSERT_NE(times, whole);
    ASSERT_TRUE(unitsInView);
    showTab("panels", "Breakpoints");
    for (const char* kind : {"a job starts", "a job ends"}) {
        choose("break stop when", kind);
        type("break job", "2");
    }
    auto& list = find<QListWidget>("breakpoints");
    list.item(0)->setCheckState(Qt::Unchecked);

    saveAndReopen();
    gantt.makeCurrent();
    EXPECT_EQ(gantt.visibleTimes(), times);
    EXPECT_EQ(gantt.zoom().rows, unitsInView);
    ASSERT_EQ(list.count(), 2);
    EXPECT_EQ(list.item(0)->text(), "job 2 starts");
    photograph("reopened-breakpoints");
    press(Qt::Key_F5);
    EXPECT_EQ(seconds(), 10800);

    openExample("04", 0);
    gantt.makeCurrent();
    EXPECT_EQ(gantt.visibleTimes(), whole);
    EXPECT_EQ(list.count(), 0);
}

TEST_F(Reopening, GivesBackTheStepWithinAnInstant) {
    open("job = [{run = 9, size = 1}, {run = 9, size = 1}, {run = 9, size = 1}]", 0);
    const std::size_t wholeInstant = shown().step;
    press(Qt::Key_BracketLeft);
    const std::size_t step = shown().step;
    ASSERT_LT(step, wholeInstant);
    saveAndReopen();
    EXPECT_EQ(shown().step, step);
}

TEST_F(Reopening, GivesBackAGridsProjectionAndRoute) {
    drop(folder.write("grid.toml", R"(network = "grid-torus"
        dims = "3x3x3x3"
        jobs = 20
        [view]
        at = 100
        projection = "rotating"
        axes = "wz"
        part = "0,0,0,1"
        second-node = "2,1,0,1")"));
    auto& grid = find<GridView>("grid scene");
    EXPECT_THAT(grid.projection().order, testing::ElementsAre(3, 2, 0, 1));
    press(Qt::Key_Right);
    const Projection projection = grid.projection();
    const std::vector<double> rotation = grid.turning().matrix();
    ASSERT_NE(rotation, Turning(4).matrix());

    saveAndReopen();
    EXPECT_EQ(grid.projection(), projection);
    EXPECT_THAT(grid.turning().matrix(), testing::Pointwise(testing::DoubleNear(1e-5), rotation));
    EXPECT_EQ(workspace().selection.secondNode(), part("2,1,0,1"));
}

TEST_F(Reopening, WarnsOfANameThatTheRunLacks) {
    drop(folder.write("odd.toml", "jobs = 5\n[view]\nat = 1\njob = 'nobody'\npanel = 'compare'"));
    EXPECT_THAT(words("message"), HasSubstr(R"(odd.toml:4: the run has no job "nobody")"));
    EXPECT_EQ(find<QTabWidget>("panels").currentIndex(), 4);
}

TEST_F(Reopening, GivesBackTheLinksThatFailedInTheGallery) {
    open("jobs = 5", 0);
    press(Qt::Key_2, Qt::ControlModifier);
    auto& gallery = find<Gallery>();
    gallery.showTopologies({"torus:4x4", "ring:8"});
    settle();
    type("topology failures", "0-1 4-5");
    saveAndReopen();
    EXPECT_EQ(gallery.exhibits().at(0)->failed().size(), 0U);
    EXPECT_EQ(gallery.exhibits().at(1)->failed().size(), 2U);
    EXPECT_EQ(gallery.exhibits().at(1)->failedNames(), "0-1 4-5");

    drop(folder.write("odd.toml", "[view]\nlab = { topologies = 'ring:8', failed = '0-2' }"));
    EXPECT_THAT(words("topology message"), HasSubstr("node 0 joins 1 and 7"));
}

TEST_F(Reopening, GivesBackEachLevelThatItsButtonChose) {
    open("jobs = 200", 20000);
    const auto& view = find<MachineView>("scene");
    for (const auto& [button, said] : {std::pair("level layers", "z = 7"),
                                       {"level job", "in place"},
                                       {"unfold", "in its own order"},
                                       {"level line", "one switch on it"},
                                       {"level unit", "x switch"},
                                       {"free space", "Fragmentation"}}) {
        find<QAction>(button).trigger();
        window.picture();
        const QStringList before = view.words();
        EXPECT_THAT(before.join('\n').toStdString(), HasSubstr(said));
        std::filesystem::remove(folder / "handout.toml");
        saveAndReopen();
        window.picture();
        EXPECT_TRUE(find<QAction>(button).isChecked()) << button;
        EXPECT_EQ(view.words(), before) << button;
    }
}

TEST_F(Reopening, ACloseUpSavedByTheReleasedProgramOpensOnItsUnit) {
    drop(folder.write("old.toml",
                      "format = 1\njobs = 200\n[view]\nat = 20000\npart = '3,3,4'\nline = 'x:3,4'\n"
                      "camera = [45, 35.264, 9.5, -0.128, -0.128, 0.128]\nlinks = 'selected'"));
    window.picture();
    EXPECT_EQ(seconds(), 20000);
    EXPECT_EQ(workspace().selection.part(), part("3,3,4"));
    EXPECT_TRUE(find<QAction>("level unit").isChecked());
    EXPECT_TRUE(find<MachineView>("scene").words().front().startsWith("Unit 3,3,4"));
}

TEST_F(Reopening, AnUnfoldedGridIsADoughnutUntilItIsFoldedAgain) {
    open("network = 'grid-torus'\ndims = '8x4'\njobs = 50", 2000);
    press(Qt::Key_U);
    saveAndReopen();
    window.picture();
    const auto& view = find<MachineView>("scene");
    EXPECT_TRUE(view.isVisible());
    EXPECT_TRUE(view.words().front().endsWith("rolled into a doughnut"));
    press(Qt::Key_U);
    EXPECT_FALSE(view.isVisible());
}

TEST_F(Reopening, TheFlatDiagramOfABlockIsOnePlaneAndCanBeLeftAgain) {
    open("jobs = 200", 20000);
    const auto& view = find<MachineView>("scene");
    for (const Qt::Key back : {Qt::Key_1, Qt::Key_J}) {
        press(Qt::Key_5);
        EXPECT_EQ(view.options(),
                  (SceneOptions{.slice = Slice{1, 0, 0}, .links = LinksShown::All}));
        press(back);
        window.picture();
        EXPECT_EQ(view.options(), SceneOptions());
        EXPECT_EQ(view.cameraPose(), CameraPose());
    }
}

TEST_F(Reopening, TheFlatCameraLooksSquareOnAtA2dMachineWithAllItsLinks) {
    openExample("04", 700);
    press(Qt::Key_5);
    window.picture();
    const auto pixelOf = [this](const char* unit) { return scene().screenPositionOf(part(unit)); };
    EXPECT_NEAR(pixelOf("0,0,0").y(), pixelOf("1,0,0").y(), 3);
    EXPECT_GT(pixelOf("0,0,0").y(), pixelOf("0,1,0").y() + 30);
    EXPECT_EQ(find<MachineView>("scene").options().links, LinksShown::All);
    photograph("flat");
    saveAndReopen();
    EXPECT_THAT(folder.read("handout.toml"), HasSubstr(R"(camera = "flat")"));
    EXPECT_EQ(find<MachineView>("scene").options().links, LinksShown::All);
}

} // namespace
} // namespace toroscope::test
