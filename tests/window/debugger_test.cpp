#include "core/analysis/explain/wait_sentence.h"
#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/timeline_bar.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTest>
#include <QTreeView>

namespace toroscope::test {
namespace {

using testing::Contains;

class Debugger : public WindowTest {
protected:
    QTreeView& candidates() { return find<QTreeView>("candidates"); }
    void pickCandidates(const std::string& fate) {
        const auto all = rows(candidates());
        const auto row = std::ranges::find_if(
            all, [&](const std::string& each) { return each.ends_with(fate); });
        ASSERT_NE(row, all.end()) << fate;
        clickCell(candidates(),
                  candidates().model()->index(static_cast<int>(row - all.begin()), 0));
    }
    void addBreakpoint(const QString& kind) {
        showTab("panels", "Breakpoints");
        choose("break stop when", kind);
        click("add breakpoint");
    }
};

TEST_F(Debugger, StepsByEventAndByDecisionBothWays) {
    openExample("04", 0);
    const Snapshot first = shown();
    press(Qt::Key_BracketRight);
    EXPECT_EQ(selectedJob(), "3");
    EXPECT_EQ(seconds(), 600);
    press(Qt::Key_Comma);
    EXPECT_EQ(placementOf("3"), nullptr);
    press(Qt::Key_BracketLeft);
    EXPECT_EQ(selectedJob(), "1");
    EXPECT_EQ(shown().moment(), first.moment());
    EXPECT_EQ(shown().available, first.available);
}

TEST_F(Debugger, TimelineChartsAndGanttGoToTheMomentClicked) {
    openExample("04", 12000);
    window.picture();
    auto& timeline = find<TimelineBar>();
    clickAt(timeline, timeline.pointAt(fromSeconds(9000)));
    EXPECT_NEAR(seconds(), 9000, 50);

    find<QAction>("fragmentation").trigger();
    auto& charts = find<ChartStrip>();
    double wanted = 8000;
    using enum ChartStrip::Chart;
    for (const auto chart : {Utilization, Queue, Fragmentation, Capacity}) {
        window.picture();
        clickAt(charts, charts.pointAt(chart, fromSeconds(wanted -= 1000)));
        EXPECT_NEAR(seconds(), wanted, 150);
    }

    press(Qt::Key_G);
    window.picture();
    auto& gantt = find<GanttView>();
    clickAt(gantt, gantt.pointAt(part("0,0,0"), fromSeconds(2000)));
    EXPECT_EQ(selectedJob(), "1");
    photograph("gantt");
}

TEST_F(Debugger, JumpsToAJobsArrivalStartAndEnd) {
    openExample("04", 0);
    selectJob("2");
    for (const auto& [button, time] :
         {std::pair("go to end", 10800), {"go to arrival", 300}, {"go to start", 7200}}) {
        click(button);
        EXPECT_EQ(seconds(), time);
    }
}

TEST_F(Debugger, WhyThereIsTwoClicks) {
    openExample("04", 5000);
    clickPart(scene(), "0,0,0");
    click("why there");
    EXPECT_THAT(words("decision summary"), HasSubstr("Job 1 (4×2×1 mesh) starts"));
    EXPECT_THAT(ghostLabels(), Contains("The allocator's choice"));
    EXPECT_EQ(workspace().overlay.marks().ghosts.front().placement, *placementOf("1"));
}

TEST_F(Debugger, EachCandidateIsAGhostAndSaysWhyItLost) {
    openExample("04", 0);
    press(Qt::Key_BracketRight);
    pickCandidates("units taken");
    EXPECT_THAT(words("story"), HasSubstr("held by job 1"));
    EXPECT_THAT(workspace().overlay.marks().blockingJobs, Contains(JobId{0}));
    photograph("Candidate");

    click("walk on");
    const Marks first = workspace().overlay.marks();
    EXPECT_THAT(words("walk"), HasSubstr("1 of "));
    click("walk on");
    EXPECT_NE(workspace().overlay.marks(), first);
    click("walk back");
    EXPECT_EQ(workspace().overlay.marks(), first);
}

TEST_F(Debugger, ThousandsOfCandidatesAreGroupedAndSortable) {
    open("jobs = 300\nload = 1.5", 30000);
    do {
        press(Qt::Key_BracketRight);
    } while (shown().workload().requestOf(*workspace().selection.job()).units < 12);
    const auto before = rows(candidates());
    EXPECT_LE(before.size(), 30U);
    EXPECT_THAT(before.front(), HasSubstr("chosen"));
    photograph("decision");
    QHeaderView& header = *candidates().header();
    clickAt(*header.viewport(), {header.sectionViewportPosition(2) + 20, 8});
    EXPECT_THAT(rows(candidates()).back(), HasSubstr("chosen"));
}

TEST_F(Debugger, EasyDrawsTheReservationAndJustifiesEachBackfill) {
    openExample("04", 0);
    press(Qt::Key_BracketRight);
    EXPECT_THAT(words("decision summary"), HasSubstr("Backfilled: it should end at day 0 01:10"));
    EXPECT_THAT(ghostLabels(), Contains("Reserved for job 2"));
    press(Qt::Key_BracketRight);
    EXPECT_EQ(selectedJob(), "5");
    EXPECT_THAT(words("decision summary"), HasSubstr("keeps off the reserved units"));
}

TEST_F(Debugger, LargestFreeDrawsTheBoxThatEachCandidateLeaves) {
    openExample("04", 0);
    choose("setting allocator", "largest-free");
    press(Qt::Key_BracketRight);
    EXPECT_THAT(ghostLabels(), Contains("Largest free box left"));
}

TEST_F(Debugger, AWaitingJobGivesItsReasonBlockersNearestMissAndHistory) {
    openExample("02", 900);
    choose("setting network", "torus");
    selectJob("2");
    EXPECT_THAT(words("details"), HasSubstr("Why is it waiting? no-links"));
    EXPECT_THAT(words("details"), HasSubstr("Blocked by ■ job 1"));
    EXPECT_THAT(words("details"), HasSubstr("What it has waited for"));
    EXPECT_THAT(ghostLabels(), Contains("Nearest miss"));
    const Marks marks = workspace().overlay.marks();
    EXPECT_THAT(marks.blockingJobs, testing::ElementsAre(JobId{0}));
    EXPECT_THAT(marks.blockingParts, Contains(part("x:0,0:2-4")));
    photograph("waiting");
}

TEST_F(Debugger, ASecondOpinionShowsBothAnswersAndFlagsAMissedPlacement) {
    openExample("03", 0);
    while (selectedJob() != "5")
        press(Qt::Key_BracketRight);
    choose("second opinion from", "first-fit");
    EXPECT_THAT(words("second opinion"), HasSubstr("⚠"));

    choose("setting allocator", "first-fit");
    choose("second opinion from", "fewest-links");
    EXPECT_THAT(words("decision summary"), HasSubstr("Job 5 (4×1×1 mesh) waits"));
    EXPECT_THAT(ghostLabels(), Contains("fewest-links"));
    photograph("opinion");
}

TEST_F(Debugger, ContinuesForwardAndBackwardToAJobsBreakpoints) {
    openExample("04", 0);
    showTab("panels", "Breakpoints");
    for (const char* kind : {"a job arrives", "a job starts", "a job ends"}) {
        choose("break stop when", kind);
        type("break job", "2");
    }
    for (const int time : {300, 7200, 10800}) {
        press(Qt::Key_F5);
        EXPECT_EQ(seconds(), time);
    }
    press(Qt::Key_F5, Qt::ShiftModifier);
    EXPECT_EQ(seconds(), 7200);
    press(Qt::Key_F5);
    press(Qt::Key_F5);
    EXPECT_EQ(seconds(), 10800);
    photograph("breakpoints");
    type("break job", "nobody");
    EXPECT_THAT(words("message"), HasSubstr("no job \"nobody\""));
}

TEST_F(Debugger, StopsForAReasonALevelAndATime) {
    openExample("04", 0);
    showTab("panels", "Breakpoints");
    choose("break stop when", "a job waits for a reason");
    choose("break reason", qText(reasonPhrase(WaitReason::Reservation)));
    click("add breakpoint");
    click("continue");
    EXPECT_EQ(selectedJob(), "4");
    EXPECT_EQ(seconds(), 4500);
    click("remove breakpoint");

    goTo(0);
    find<QSpinBox>("break level").setValue(70);
    addBreakpoint("utilization crosses");
    click("continue");
    EXPECT_EQ(seconds(), 600);
    click("remove breakpoint");

    choose("break stop when", "the time is");
    type("break time", "day 0 00:20");
    press(Qt::Key_Space);
    waitFor([&] { return workspace().run.isPaused(); });
    EXPECT_EQ(seconds(), 1200);
}

TEST_F(Debugger, StopsForAMultiHopPlacementAndForFragmentation) {
    openExample("03", 0);
    addBreakpoint("a placement is multi-hop");
    click("continue");
    EXPECT_EQ(selectedJob(), "5");
    click("remove breakpoint");

    type("setting max-hops", "1");
    goTo(100);
    find<QSpinBox>("break level").setValue(20);
    addBreakpoint("fragmentation crosses");
    click("continue");
    EXPECT_EQ(seconds(), 3600);
}

TEST_F(Debugger, SubmittingAJobIsAnEventWithUndoAndRedo) {
    openExample("04", 100);
    press(Qt::Key_J, Qt::ControlModifier);
    type("job size", "2x2x1");
    ASSERT_NE(placementOf("new-1"), nullptr);
    EXPECT_EQ(study().scenario().events.size(), 1U);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(placementOf("new-1"), nullptr);
    EXPECT_FALSE(window.isWindowModified());
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_NE(placementOf("new-1"), nullptr);
}

TEST_F(Debugger, AJobSubmittedAfterItsBranchHasEndedArrivesOnTheClock) {
    openExample("04", 700);
    selectJob("1");
    press(Qt::Key_K);
    press(Qt::Key_End, Qt::ControlModifier);
    const double end = seconds();
    ASSERT_LT(toSeconds(shown().time), end);
    press(Qt::Key_J, Qt::ControlModifier);
    type("job size", "1");
    EXPECT_NEAR(toSeconds(shown().workload().jobs.back().submit), end, 1e-3);
}

TEST_F(Debugger, AJobTooLargeForTheMachineIsRefusedInItsDialog) {
    openExample("04", 700);
    press(Qt::Key_J, Qt::ControlModifier);
    type("job size", "99");
    EXPECT_EQ(words("problem"), "the job needs 99 units; the machine has 16");
    type("job size", "5x1x1");
    EXPECT_THAT(words("problem"), HasSubstr("does not fit the 4x4x1 machine"));
    EXPECT_THAT(study().scenario().events, testing::IsEmpty());
}

TEST_F(Debugger, AJobThatCannotBeWiredIsSaidToBeRejected) {
    open("network = 'mesh'\ndims = '4x4x1'\njobs = 20\ntorus-fraction = 0", 700);
    const QSignalSpy told(&workspace().interventions, &Interventions::done);
    press(Qt::Key_J, Qt::ControlModifier);
    choose("job wired", "torus");
    type("job size", "4x4x1");
    ASSERT_EQ(told.size(), 1);
    EXPECT_THAT(told[0][0].toString().toStdString(), HasSubstr("job new-1 is rejected: "));
}

TEST_F(Debugger, PlacesAWaitingJobOnTheUnitsClicked) {
    openExample("04", 4600);
    selectJob("4");
    click("place by hand");
    clickPart(scene(), "0,0,0");
    EXPECT_THAT(words("hand text"), HasSubstr("held by job 1"));
    clickPart(scene(), "0,0,0");
    clickPart(scene(), "1,2,0");
    clickPart(scene(), "3,3,0", Qt::LeftButton, Qt::ShiftModifier);
    photograph("by-hand");
    click("place");
    ASSERT_NE(placementOf("4"), nullptr);
    EXPECT_TRUE(placementOf("4")->parts.contains(part("3,3,0")));
}

TEST_F(Debugger, KillingAJobLetsTheNextStart) {
    openExample("04", 400);
    clickPart(scene(), "0,0,0", Qt::RightButton);
    clickItem(find<QMenu>("context menu"), "Kill it");
    EXPECT_EQ(placementOf("1"), nullptr);
    EXPECT_NE(placementOf("2"), nullptr);
}

TEST_F(Debugger, OverrulesTheAllocatorWithAnotherCandidate) {
    openExample("04", 0);
    press(Qt::Key_BracketRight);
    const Placement chosen = *placementOf("3");
    pickCandidates("as good, but later");
    const Placement other = workspace().overlay.marks().ghosts.front().placement;
    click("overrule");
    EXPECT_EQ(*placementOf("3"), other);
    EXPECT_THAT(words("decision summary"), HasSubstr("overruled by hand"));
    EXPECT_THAT(words("story"), HasSubstr("Put here by hand"));
    choose("setting scheduler", "fcfs");
    EXPECT_THAT(words("message"), HasSubstr("the event for job 3 at 600 s had no effect"));
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(*placementOf("3"), chosen);
}

} // namespace
} // namespace toroscope::test
