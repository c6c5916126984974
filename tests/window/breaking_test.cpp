#include "tests/window/window_test.h"
#include "ui/features/line_design/line_designer.h"
#include "ui/features/line_design/line_weakness_dialog.h"
#include "ui/views/machine/machine_view.h"

#include <QDoubleSpinBox>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace toroscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

class Breaking : public WindowTest {
protected:
    void openFullLine(const std::string& network) {
        open("network = '" + network +
                 "'\ndims = '8x1x1'\n[[job]]\nid = 1\nsubmit = 0\nrun = 14400\nsize = 8",
             3600);
    }
    void actOn(const QString& action, const QString& target) {
        showTab("panels", "Failures");
        choose("failure action", action);
        type("failure target", target);
    }
    std::vector<std::string> outages() { return rows(find<QTreeWidget>("outages")); }
};

TEST_F(Breaking, HoveringForetellsAndAClickRewiresOnTheMultiTorus) {
    openFullLine("multi-torus");
    press(Qt::Key_B);
    EXPECT_THAT(hoverPart(lineView(), "x:0,0:2-4"),
                HasSubstr("Job 1 would stop, and could be placed again at once."));
    photograph("blast");
    clickPart(lineView(), "x:0,0:2-4");
    ASSERT_NE(placementOf("1"), nullptr);
    EXPECT_FALSE(placementOf("1")->parts.contains(part("x:0,0:2-4")));
    EXPECT_EQ(selectedJob(), "1");
    EXPECT_THAT(ghostLabels(), Contains("Where the job ran before"));
    photograph("rewired");
}

TEST_F(Breaking, OnTheTorusTheJobWaitsAtTheHeadUntilTheRepair) {
    openFullLine("torus");
    showTab("panels", "Failures");
    choose("outage kind", "Break things for");
    find<QDoubleSpinBox>("outage hours").setValue(2);
    press(Qt::Key_B);
    EXPECT_THAT(hoverPart(lineView(), "x:0,0:2-4"), HasSubstr("until the repair"));
    clickPart(lineView(), "x:0,0:2-4");
    EXPECT_THAT(outages(), ElementsAre("link x:0,0:2-4|day 0 03:00"));
    EXPECT_THAT(rows(find<QTreeWidget>("stopped jobs")), ElementsAre("1|day 0 01:00|x:0,0:2-4"));
    photograph("failures");
    showTab("panels", "Details");
    EXPECT_THAT(words("details"), HasSubstr("waiting, at the head"));
    EXPECT_THAT(words("details"), HasSubstr("failed-link"));
    press(Qt::Key_BracketRight);
    EXPECT_NEAR(seconds(), 10800, 1e-3);
    EXPECT_NE(placementOf("1"), nullptr);
}

TEST_F(Breaking, AFailureForGoodEndsInCannotCopeUntilItIsRepaired) {
    openFullLine("torus");
    clickPart(scene(), "3,0,0");
    press(Qt::Key_F);
    press(Qt::Key_Escape);
    EXPECT_THAT(words("details"), HasSubstr("The machine cannot cope"));
    showTab("panels", "Failures");
    click("repair all");
    EXPECT_NE(placementOf("1"), nullptr);
    EXPECT_EQ(shown().history.ending()->status, RunStatus::Finished);
}

TEST_F(Breaking, SwitchesLinesAndPlanesBreakByName) {
    open("jobs = 300\nload = 1.5", 30000);
    for (const auto& [action, target, down] : {std::tuple("Fail links", "x:3,3:4", 4U),
                                               {"Fail links", "x:3,3", 15U},
                                               {"Fail links", "x:3,3", 15U},
                                               {"Fail units", "z=3", 79U},
                                               {"Repair links", "x:3,3", 64U}}) {
        actOn(action, target);
        EXPECT_EQ(shown().outages.size(), down) << action << ' ' << target;
    }
    photograph("plane");
    actOn("Fail links", "x:9,9:0-1");
    EXPECT_THAT(words("message"), HasSubstr("x:9,9:0-1"));
    EXPECT_EQ(shown().outages.size(), 64U);
}

TEST_F(Breaking, ADrainedUnitGoesDownWhenItsJobEnds) {
    openExample("02", 900);
    clickPart(scene(), "0,0,0", Qt::RightButton);
    clickItem(find<QMenu>("context menu"), "Drain unit 0,0,0");
    EXPECT_NE(placementOf("1"), nullptr);
    EXPECT_FALSE(shown().down.contains(part("0,0,0")));
    goTo(3700);
    EXPECT_TRUE(shown().down.contains(part("0,0,0")));
}

TEST_F(Breaking, AChangeInThePastForksAndOneInThePresentDoesNot) {
    openExample("02", 900);
    actOn("Fail links", "x:0,0:0-1");
    goTo(1000);
    actOn("Fail links", "x:0,0:6-7");
    EXPECT_EQ(study().branches.size(), 2U);
    goTo(950);
    workspace().session.edit("renaming", [](Study& study) { study.rename(1, "two cuts"); });
    settle();
    actOn("Fail links", "x:0,0:3-4");
    actOn("Fail links", "x:0,0:4-5");
    ASSERT_EQ(study().branches.size(), 3U);
    EXPECT_TRUE(study().branches[0].scenario.events.empty());
    EXPECT_EQ(study().branches[1].scenario.events.size(), 2U);
}

TEST_F(Breaking, TheLineStaysPutUnderTheTool) {
    open("jobs = 300\nload = 1.5", 30000);
    const LineId line = shown().machine().lines()->lineThrough(part("0,0,3"), 0);
    workspace().selection.setLine(line);
    press(Qt::Key_B);
    for (const char* unit : {"0,0,3", "2,0,3", "4,0,3"}) {
        hoverPart(lineView(), unit);
        clickPart(lineView(), unit);
        EXPECT_TRUE(shown().down.contains(part(unit)));
        EXPECT_EQ(workspace().selection.line(), line);
    }
}

TEST_F(Breaking, AMachineThatLacksAFailedPartOffersToDropTheEvent) {
    openExample("05", 0);
    choose("setting network", "crossbar");
    EXPECT_EQ(shown().machine().network(), "multi-torus");
    click("remedy");
    EXPECT_EQ(shown().machine().network(), "crossbar");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(study().scenario().events.size(), 1U);
}

TEST_F(Breaking, BreakingWhilePlayingPlaysOn) {
    openFullLine("multi-torus");
    press(Qt::Key_B);
    press(Qt::Key_Space);
    clickPart(lineView(), "x:0,0:2-4");
    EXPECT_EQ(workspace().run.frame().activity, Activity::Playing);
    EXPECT_EQ(shown().summary.jobFailures, 1);
}

TEST_F(Breaking, RandomFailuresAreListedWithTheirRepairTimes) {
    open("jobs = 300", 30000);
    type("setting failure-rate", "0.05");
    showTab("panels", "Failures");
    EXPECT_EQ(outages().size(), shown().outages.size());
    EXPECT_THAT(outages().at(0), HasSubstr("|day 14"));
    photograph("random");
}

TEST_F(Breaking, WeakSpotsColourTheMachineUntilSwitchedOff) {
    open("jobs = 300\nload = 1.5", 30000);
    auto& view = find<MachineView>("scene");
    const QImage plain = view.grabImage();
    press(Qt::Key_W);
    EXPECT_NE(view.grabImage(), plain);
    photograph("weak-spots");
    press(Qt::Key_W);
    EXPECT_EQ(view.grabImage(), plain);
    find<QAction>("line weakness").trigger();
    EXPECT_TRUE(find<LineWeaknessDialog>().isVisible());
}

TEST_F(Breaking, ADesignedLineRunsBesideTheNetworkThatItCameFrom) {
    openExample("02", 900);
    find<QAction>("design line").trigger();
    for (const char* text : {"torus", "run"})
        for (QPushButton* button : find<LineDesigner>().findChildren<QPushButton*>())
            if (button->text().remove('&').toLower().startsWith(text))
                clickAt(*button, button->rect().center());
    EXPECT_EQ(shown().machine().network(), "custom");
    EXPECT_EQ(shown().machine().linkCount(), 8);
    EXPECT_EQ(workspace().run.frame().other->machine().network(), "multi-torus");
}

} // namespace
} // namespace toroscope::test
