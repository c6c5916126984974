#include "core/machine/names.h"
#include "tests/window/window_test.h"
#include "ui/panels/submit_dialog.h"
#include "ui/views/grid/grid_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>

namespace toroscope::test {
namespace {

class GridPanels : public WindowTest {
protected:
    void goToStartOf(const std::string& job) {
        while (selectedJob() != job)
            press(Qt::Key_BracketRight);
    }
    void walkToEnd() {
        QTest::keyClick(&find<QSlider>("walk position"), Qt::Key_End);
        settle();
    }
    /// The nodes that the picture shows the selected job holding.
    std::vector<PartId> drawnNodes() {
        const RunningJob* job = workspace().overlay.backdrop()->find(*workspace().selection.job());
        return job != nullptr ? job->placement->units() : std::vector<PartId>();
    }
    /// Everything that the walk says, from its first step to its last.
    std::string wholeWalk() {
        std::string told = words("walk text");
        while (find<QWidget>("stride on").isEnabled()) {
            click("stride on");
            told += words("walk text");
        }
        return told;
    }
};

TEST_F(GridPanels, StepsThroughAnAllocationPageByPageBothWays) {
    openExample("10", 0);
    goToStartOf("4");
    EXPECT_THAT(words("walk text"), HasSubstr("Available pages 73"));
    EXPECT_THAT(drawnNodes(), testing::IsEmpty());

    choose("stride", "1 page");
    click("stride on");
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_THAT(drawnNodes(), testing::ElementsAre(10, 11));
    click("stride back");
    EXPECT_THAT(drawnNodes(), testing::ElementsAre(10));

    choose("stride", "10 pages");
    click("stride on");
    ASSERT_EQ(drawnNodes().size(), 11U);
    EXPECT_EQ(drawnNodes()[5], 40);
    EXPECT_THAT(ghostLabels(), testing::ElementsAre("Next: page 46"));
    photograph("paging");

    walkToEnd();
    EXPECT_EQ(drawnNodes(), placementOf("4")->units());
    EXPECT_THAT(words("walk text"), HasSubstr("Available pages 61"));
    EXPECT_THAT(words("walk text"), HasSubstr("job 4 pages 10-14 40-46"));

    showTab("panels", "Details");
    EXPECT_EQ(workspace().overlay.backdrop(), nullptr);
}

/// Job 1 holds the first half until 100 s. Job 2 waits for it all, and job 3 waits behind that.
constexpr auto kGridWithAQueue = R"(network = "grid-mesh"
    dims = "4x4"
    scheduler = "fcfs"
    job = [{size = 8, run = 100}, {size = 16, run = 10}, {size = 4, run = 50}])";

TEST_F(GridPanels, AWaitingJobIsPlacedByClickingItsNodesInRankOrder) {
    open(kGridWithAQueue, 5);
    selectJob("3");
    press(Qt::Key_P);
    clickPart(scene(), "0,0");
    EXPECT_THAT(words("hand text"), HasSubstr("1 node picked, but node 0,0 is held by job 1."));
    clickPart(scene(), "0,0");
    clickPart(scene(), "3,3");
    EXPECT_THAT(words("hand text"), HasSubstr("1 node picked, and 3 to go."));
    EXPECT_FALSE(find<QWidget>("place").isEnabled());
    clickPart(scene(), "2,2", Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_THAT(words("hand text"), HasSubstr("4 nodes picked, at a mean distance of 1.33 hops."));
    photograph("grid-by-hand");
    click("place");
    ASSERT_NE(placementOf("3"), nullptr);
    EXPECT_THAT(placementOf("3")->ranks(), testing::ElementsAre(15, 14, 11, 10));
    showTab("panels", "Decision");
    EXPECT_THAT(words("walk summary"), HasSubstr("placed by hand"));
}

TEST_F(GridPanels, ANewJobGetsAsManyNodesAsAreClicked) {
    open(kGridWithAQueue, 5);
    press(Qt::Key_J, Qt::ControlModifier);
    find<QCheckBox>("by hand").setChecked(true);
    static_cast<QDialog&>(find<SubmitDialog>()).accept();
    settle();
    clickPart(scene(), "3,3");
    clickPart(scene(), "0,2");
    click("place");
    ASSERT_NE(placementOf("new-1"), nullptr);
    EXPECT_THAT(placementOf("new-1")->ranks(), testing::ElementsAre(15, 8));
}

TEST_F(GridPanels, AWaitingJobIsStartedWhereItFits) {
    open(kGridWithAQueue, 5);
    selectJob("3");
    showTab("panels", "Decision");
    click("grid overrule");
    ASSERT_NE(placementOf("3"), nullptr);
    EXPECT_THAT(placementOf("3")->units(), testing::ElementsAre(8, 9, 10, 11));
}

TEST_F(GridPanels, ADecisionIsOverruledWithASecondOpinion) {
    open(kGridWithAQueue, 110);
    showTab("panels", "Decision");
    EXPECT_FALSE(find<QWidget>("grid overrule").isEnabled());
    choose("grid opinion from", "mbs");
    photograph("grid-overrule");
    click("grid overrule");
    EXPECT_THAT(placementOf("3")->units(), testing::ElementsAre(0, 1, 4, 5));
    EXPECT_THAT(words("walk summary"), HasSubstr("overruled by hand"));
}

TEST_F(GridPanels, TheSteppingSampleOpensOnItsAllocationAndAPageTravels) {
    workspace().session.openSample(":/samples/10-paging-step-by-step.toml");
    settle();
    EXPECT_THAT(words("walk summary"), HasSubstr("Job 4 (12 nodes) starts"));
    EXPECT_THAT(ghostLabels(), testing::ElementsAre("Next: page 10"));
    auto& view = find<GridView>("grid scene");
    find<QSlider>("walk position").setValue(2);
    EXPECT_EQ(view.travelled(), 0);
    EXPECT_THAT(ghostLabels(), testing::ElementsAre("Next: page 11"));
    window.picture();
    EXPECT_EQ(view.travelled(), 1);
    find<QSlider>("walk position").setValue(1);
    EXPECT_FALSE(view.isGliding());
}

TEST_F(GridPanels, ASavedFileOpensAtItsStepOfTheAllocation) {
    openExample("11", 0);
    goToStartOf("2");
    find<QSlider>("walk position").setValue(3);
    const std::string told = words("walk text");
    ASSERT_TRUE(workspace().session.save(folder / "step.toml"));
    EXPECT_THAT(folder.read("step.toml"), HasSubstr("allocation-step = 4"));
    openExample("04", 0);
    drop(folder / "step.toml");
    EXPECT_EQ(words("walk text"), told);
}

TEST_F(GridPanels, StepsThroughARelease) {
    openExample("10", 0);
    showTab("panels", "Decision");
    choose("walk kind", "release");
    click("next walk");
    EXPECT_THAT(words("walk summary"), HasSubstr("Job 2 (5 nodes) gives its nodes back"));
    EXPECT_EQ(drawnNodes().size(), 5U);
    walkToEnd();
    EXPECT_THAT(drawnNodes(), testing::IsEmpty());
}

TEST_F(GridPanels, ShowsBuddiesSplitAndMerge) {
    openExample("11", 0);
    showTab("panels", "Decision");
    click("stride on");
    click("stride on");
    photograph("buddy");
    EXPECT_THAT(wholeWalk(), HasSubstr("is split into 4 buddies of side 4"));
    press(Qt::Key_End, Qt::ControlModifier);
    choose("walk kind", "release");
    click("previous walk");
    EXPECT_THAT(wholeWalk(), HasSubstr("merge into"));
}

TEST_F(GridPanels, EveryAllocatorsWalkEndsOnItsPlacementAndComesBack) {
    openExample("11", 0);
    for (const char* allocator : {"paging", "mbs", "random", "nearest", "first-fit"}) {
        SCOPED_TRACE(allocator);
        choose("setting allocator", allocator);
        goTo(0);
        workspace().selection.clear();
        goToStartOf("2");
        walkToEnd();
        EXPECT_EQ(drawnNodes(), placementOf("2")->units());
        find<QComboBox>("stride").setCurrentIndex(1);
        for (int stride = 0; stride < 8 && find<QWidget>("stride back").isEnabled(); ++stride)
            click("stride back");
        EXPECT_EQ(find<QSlider>("walk position").value(), 0);
    }
}

TEST_F(GridPanels, ASecondOpinionIsDrawnBesideTheAnswer) {
    openExample("11", 0);
    goToStartOf("2");
    choose("grid opinion from", "random");
    EXPECT_THAT(words("grid opinion"), HasSubstr("random would"));
    EXPECT_THAT(ghostLabels(), testing::Contains("random"));
}

TEST_F(GridPanels, ANodeShowsItsArithmeticNeighboursAndRoute) {
    open("network = 'grid-mesh'\ndims = '9x9x9x9x9'\njobs = 3", 0);
    workspace().selection.select(std::nullopt, part("3,1,7,1,2"));
    EXPECT_THAT(words("details"), HasSubstr("Index: 3 + 9·1 + 81·7 + 729·1 + 6561·2 = 14430"));
    EXPECT_THAT(words("details"), HasSubstr("10 neighbours"));
    workspace().selection.setSecondNode(part("5,1,4,1,2"));
    EXPECT_THAT(words("details"),
                HasSubstr("5 hops 2 hops +x to 5,1,7,1,2 3 hops −z to 5,1,4,1,2"));
    photograph("node");
}

TEST_F(GridPanels, AJobShowsItsBottleneckAndWhoSharesIt) {
    open("network = 'grid-mesh'\ndims = '4x4x4x4'\nallocator = 'random'\npattern = 'all-to-all'\n"
         "comm-fraction = 0.5\n[[job]]\nrun = 900\nsize = 100\n[[job]]\nrun = 900\nsize = 100",
         100);
    selectJob("1");
    for (const char* text : {"is shared with job 2", "Slowdown", "Dispersal", "Bottleneck"})
        EXPECT_THAT(words("details"), HasSubstr(text));
    photograph("contention");
}

TEST_F(GridPanels, ARouterFailsByNameAndItsNodeIsCutOff) {
    openExample("11", 100);
    showTab("panels", "Failures");
    type("failure target", "0,0");
    EXPECT_EQ(words("title"), "Branch: Fail router 0,0");
    EXPECT_EQ(rows(find<QTreeWidget>("outages")).size(), 2U);
    EXPECT_EQ(shown().summary.jobFailures, 1);
    showTab("panels", "Details");
    workspace().selection.select(std::nullopt, part("0,0"));
    EXPECT_THAT(words("details"), HasSubstr("Node 0,0: cut off"));
}

TEST_F(GridPanels, ChangingTheKindOfMachineTakesTheAllocatorAndSizeAlong) {
    open("allocator = 'largest-free'\njobs = 20", 0);
    choose("setting network", "grid-torus");
    EXPECT_EQ(find<QComboBox>("setting allocator").currentText(), "paging");
    EXPECT_EQ(find<QComboBox>("setting allocator").findText("largest-free"), -1);
    type("setting dims", "3x3x3x3");
    type("setting page-size", "1");
    EXPECT_THAT(words("message"), HasSubstr("page"));
    choose("setting network", "torus");
    EXPECT_EQ(words("message"), "");
    EXPECT_EQ(dimsText(shown().machine().dims()), "8x8x8");
}

} // namespace
} // namespace toroscope::test
