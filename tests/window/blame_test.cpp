#include "core/scenario/scenario_file.h"
#include "tests/support/paths.h"
#include "tests/window/access_audit.h"
#include "tests/window/clipping.h"
#include "tests/window/window_test.h"
#include "ui/views/charts/chart_strip.h"

#include <QComboBox>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>
#include <QTreeView>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

class Blaming : public WindowTest {
protected:
    /// Job 2 lands at x 2-5 and splits the machine, so job 3 waits an hour with half of it free.
    static std::string splitMachine(const std::string& network = "mesh") {
        return "network = '" + network + R"('
            dims = "8x2x1"
            allocator = "first-fit"
            job = [{run = 10, shape = "2x2x1"}, {run = 3610, shape = "4x2x1"},
                   {submit = 10, run = 600, shape = "3x2x1"}]
        )";
    }

    QTreeView& table() { return find<QTreeView>("blame"); }
    void clickTopPattern() { clickCell(table(), table().model()->index(0, 0)); }
    QString panelInSight() {
        const auto& tabs = find<QTabWidget>("panels");
        return tabs.tabText(tabs.currentIndex());
    }
};

TEST_F(Blaming, APatternOpensItsCostliestDecisionBesideTheBetterPlace) {
    open(splitMachine(), 4000);
    showTab("panels", "Blame");
    EXPECT_THAT(words("blame summary"), HasSubstr("8.00 unit-hours"));
    EXPECT_EQ(rows(table()).at(0), "4×2×1 meshes at x 2-5 (1)|x 3-6|8.00|100.0%");
    EXPECT_EQ(seconds(), 4000);

    clickTopPattern();
    EXPECT_EQ(seconds(), 0);
    EXPECT_EQ(selectedJob(), "2");
    EXPECT_THAT(ghostLabels(), ElementsAre("Where it went", "Better, with hindsight"));
    EXPECT_THAT(words("blame story"), HasSubstr("It kept job 3 (3×2×1 mesh) waiting for 1 h."));
    photograph("blame");

    click("show the wait");
    EXPECT_EQ(seconds(), 10);
    EXPECT_EQ(selectedJob(), "3");
    EXPECT_THAT(ghostLabels(), ElementsAre("With job 2 here", "Job 3 would fit here"));
    photograph("blame-wait");

    window.activateWindow();
    waitFor([this] { return window.isActiveWindow(); });
    EXPECT_THAT(accessFaultsOf(window), IsEmpty());

    showTab("panels", "Failures");
    EXPECT_THAT(ghostLabels(), Not(testing::Contains("With job 2 here")));
}

TEST_F(Blaming, TheBetterPlaceIsTriedInABranch) {
    for (const std::string network : {"mesh", "grid-mesh"}) {
        SCOPED_TRACE(network);
        workspace().session.openStudy(parseScenario(splitMachine(network), "s.toml").study, "s");
        settle();
        workspace().run.send(command::Pause{});
        showTab("panels", "Blame");
        clickTopPattern();
        photograph("blame-" + QString::fromStdString(network));
        click("show the wait");
        click("try better place");
        EXPECT_EQ(study().branches.size(), 2);
        EXPECT_EQ(panelInSight(), "Compare");
        goTo(10);
        EXPECT_NE(placementOf("3"), nullptr);

        showTab("panels", "Blame");
        EXPECT_THAT(words("blame summary"), HasSubstr("Nothing to blame"));
        workspace().session.view(0, 1);
        settle();
        EXPECT_THAT(rows(table()).at(0), testing::EndsWith("|8.00|0"));
    }
}

TEST_F(Blaming, ABandOfTheChartLeadsToItsClass) {
    open(splitMachine(), 4000);
    auto& charts = find<ChartStrip>();
    const QPoint middle = charts.pointAt(ChartStrip::Chart::Capacity, 1800s);
    clickAt(charts, middle + QPoint(0, 8));
    EXPECT_EQ(panelInSight(), "Details");

    const QPoint idle = middle - QPoint(0, 8);
    QTest::mousePress(&charts, Qt::LeftButton, {}, idle);
    QTest::mouseRelease(&charts, Qt::LeftButton, {}, idle + QPoint(40, 0));
    settle();
    EXPECT_EQ(panelInSight(), "Details");

    clickAt(charts, idle);
    EXPECT_EQ(panelInSight(), "Blame");
    EXPECT_EQ(find<QComboBox>("blamed class").currentText(), "Idle: wrong shape");
    EXPECT_THAT(words("blame summary"), HasSubstr("found no free shape"));

    choose("blamed class", "Idle: links taken");
    EXPECT_THAT(words("blame summary"), HasSubstr("Nothing to blame"));
    EXPECT_FALSE(table().isVisible());
}

TEST_F(Blaming, AnOutageOpensAtTheWaitThatItCaused) {
    open(R"(network = "torus"
        dims = "8x1x1"
        job = [{submit = 10, run = 100, size = 8}]
        event = [{at = 0, action = "fail-link", target = "x:0,0:0-2", duration = 1810}])",
         1900);
    showTab("panels", "Blame");
    EXPECT_THAT(rows(table()), ElementsAre("link x:0,0:0-2 down||4.00|100.0%"));
    clickTopPattern();
    EXPECT_EQ(seconds(), 10);
    EXPECT_EQ(workspace().selection.part(), part("x:0,0:0-2"));
    EXPECT_FALSE(find<QPushButton>("try better place").isEnabled());
}

TEST_F(Blaming, IsSavedWithTheViewAndFollowsTheRun) {
    drop(folder.write("s.toml", splitMachine() + "[view]\nat = 0\npanel = 'blame'"));
    EXPECT_EQ(panelInSight(), "Blame");
    EXPECT_EQ(workspace().session.studyAsShown().view.panel, SavedView::Panel::Blame);
    clickTopPattern();
    open("network = 'flat'\njobs = 20", 0);
    showTab("panels", "Blame");
    EXPECT_THAT(words("blame summary"), HasSubstr("no place is worse than another"));
    EXPECT_THAT(ghostLabels(), IsEmpty());
}

TEST_F(Blaming, OneClickReachesTheHalfMachineJobsBehindALoss) {
    const auto log = realLog(kSdscLog);
    if (!log) GTEST_SKIP() << "set TOROSCOPE_WORKLOADS to a folder with the archive's logs";
    open("workload = '" + log->string() + R"('
        scale = 4
        load = 1
        [[branch]]
        name = "cut"
        event = [{at = 27340000, action = "fail-link", target = "x:0,0:2-4"}])",
         600000);
    workspace().session.view(1, 0);
    settle();
    showTab("panels", "Compare");
    click("go to blame");
    settle();
    clickTopPattern();
    ASSERT_NE(placementOf(selectedJob()), nullptr);
    EXPECT_EQ(shown().machine().placeText(*placementOf(selectedJob())), "x 0-7, y 0-7, z 1-4");
    EXPECT_THAT(clippingIn(window, {1366, 768}), IsEmpty());
    photograph("blame-loss");
}

} // namespace
} // namespace toroscope::test
