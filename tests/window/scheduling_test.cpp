#include "tests/window/window_test.h"
#include "ui/model/palette.h"
#include "ui/panels/job_table.h"
#include "ui/panels/submit_dialog.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/machine/machine_view.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QToolTip>

#include <cmath>

namespace toroscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::StartsWith;

/// Job D fits at once, but would run into the reservation of job C.
constexpr auto kFourInALine = R"(
job = [{id = "A", run = 1000, size = 2}, {id = "B", submit = 10, run = 500, size = 3},
       {id = "C", submit = 20, run = 300, size = 4}, {id = "D", submit = 30, run = 2000, size = 1}])";

/// From 600 s, job Q parts four free units. Job U needs them together from 1,200 s.
constexpr auto kPartedUnits = R"(
scheduler = "fcfs"
job = [{id = "P", run = 600, size = 2}, {id = "Q", run = 3600, size = 1},
       {id = "R", run = 600, size = 2}, {id = "S", run = 4800, size = 3},
       {id = "U", submit = 1200, run = 3600, size = 4}])";
const std::string kSwitchedLine = "network = 'mesh'\ndims = '8x1x1'\nmax-hops = 1\n";

class Scheduling : public WindowTest {
protected:
    GanttView& gantt() {
        auto& chart = find<GanttView>();
        if (!chart.isVisible()) press(Qt::Key_G);
        chart.makeCurrent();
        return chart;
    }

    QPoint inGantt(PartId unit, double seconds) {
        return gantt().pointAt(unit, fromSeconds(seconds));
    }

    std::string ganttSays(PartId unit, double seconds) {
        const QPointF point = inGantt(unit, seconds);
        QMouseEvent move(QEvent::MouseMove, point, gantt().mapToGlobal(point), {}, {}, {});
        QApplication::sendEvent(&gantt(), &move);
        const QString text = QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        return text.simplified().toStdString();
    }

    QTableView& jobs() {
        find<JobTable>().makeCurrent();
        return *find<JobTable>().findChild<QTableView*>();
    }

    std::vector<std::string> pictureWords() {
        find<MachineView>("scene").finishGlides();
        std::vector<std::string> all;
        for (const QString& word : find<MachineView>("scene").words())
            all.push_back(word.simplified().toStdString());
        return all;
    }

    std::string sentence() {
        return QTextDocumentFragment::fromHtml(find<QWidget>("state").toolTip())
            .toPlainText()
            .toStdString();
    }

    /// The mean x of the pixels that have the colour of job Q.
    double middleOfMover(StageView& view) {
        const QImage image = view.grab().toImage();
        const int hue = jobColour(shown(), JobId{1}).hsvHue();
        double sum = 0;
        int count = 0;
        for (int y = 0; y < image.height(); y += 3)
            for (int x = 0; x < image.width(); x += 3)
                if (const QColor colour = image.pixelColor(x, y);
                    std::abs(colour.hsvHue() - hue) < 4 && colour.hsvSaturation() > 150) {
                    sum += x;
                    ++count;
                }
        return count > 0 ? sum / count : -1;
    }

    void expectFlight(const QString& name) {
        auto& view = static_cast<StageView&>(scene());
        view.finishGlides();
        const double there = middleOfMover(view);
        view.replayMoves();
        ASSERT_TRUE(view.isGliding());
        const double here = middleOfMover(view);
        view.advanceGlides(Flights::kMilliseconds / 2);
        const double halfway = middleOfMover(view);
        EXPECT_GT(std::abs(there - here), 30);
        EXPECT_NEAR(halfway, (here + there) / 2, std::abs(there - here) / 3);
        photograph(name);
    }
};

TEST_F(Scheduling, TheGanttChartShowsEveryReservationAndSelectsByThem) {
    open(std::string("network = 'flat'\ndims = 4\nscheduler = 'conservative'") + kFourInALine, 40);
    ASSERT_EQ(gantt().plan()->reservations, 3);
    EXPECT_THAT(ganttSays(0, 500), HasSubstr("Job A, 2 units By its estimate, it runs until"));
    EXPECT_THAT(ganttSays(3, 500), StartsWith("Nothing is planned here"));
    EXPECT_THAT(ganttSays(2, 1200), StartsWith("Job B, 3 units Reserved for 8 min 20 s from"));
    EXPECT_THAT(ganttSays(3, 1650), StartsWith("Job C, 4 units Reserved"));
    clickAt(gantt(), inGantt(0, 2500));
    EXPECT_EQ(selectedJob(), "D");
    EXPECT_THAT(words("details"), HasSubstr("could delay job C"));
    EXPECT_THAT(words("details"), HasSubstr("Its own start is reserved"));
    EXPECT_THAT(ganttSays(0, 1650), HasSubstr("In the way of job D"));
    photograph("plan-flat");

    click("plan only");
    EXPECT_THAT(ganttSays(0, 500), StartsWith("Job A, 2 units Runs for"));
    goTo(1100);
    EXPECT_EQ(gantt().plan()->reservations, 2);
}

TEST_F(Scheduling, UnderEasyTheReservationLiesOverWhatWillHappen) {
    open(std::string("network = 'mesh'\ndims = '4x1x1'") + kFourInALine, 40);
    EXPECT_THAT(ganttSays(0, 1200), HasSubstr("Reserved for"));
    EXPECT_THAT(ganttSays(0, 2200), StartsWith("Job C, 4×1×1, 4 units Runs for"));
    photograph("plan-easy");
    choose("quick scheduler", "fcfs");
    EXPECT_EQ(gantt().plan(), nullptr);
    EXPECT_FALSE(find<QCheckBox>("plan only").isVisible());
}

TEST_F(Scheduling, ThePlanKeepsUpByItself) {
    openExample("18", 400);
    const auto& chart = find<GanttView>();
    const auto reserves = [&](int count) {
        waitFor([&] { return chart.plan() != nullptr && chart.plan()->reservations == count; });
    };
    reserves(1);
    goTo(1800);
    reserves(5);
    selectJob("4");
    EXPECT_THAT(ghostLabels(), Contains("Reserved for job 3"));
    photograph("plan-sample");
    showTab("panels", "Figures");
    EXPECT_THAT(words("run figures"),
                HasSubstr("Mean wait by user Jobs So far Whole run Longest ada 2"));
    photograph("waits-by-user");
}

TEST_F(Scheduling, APriorityInTheWayIsNamedAndPreemptionsAndTimeOutsAreTold) {
    open(R"(network = "mesh"
dims = "4x1x1"
scheduler = "fcfs"
queue-order = "priority"
on-overrun = "kill"
job = [{id = "low", run = 3000, estimate = 2000, size = 2, user = "ada", queue = "batch"},
       {id = "small", submit = 600, run = 300, size = 1, priority = 1, queue = "batch"},
       {id = "high", submit = 600, run = 600, size = 4, priority = 9, queue = "express"}])",
         600);
    selectJob("small");
    EXPECT_THAT(ghostLabels(),
                ElementsAre("Where it would fit\nJob high has priority 9, against 1"));
    photograph("priority");

    find<QAction>("all settings").trigger();
    settle();
    click("setting preempt");
    EXPECT_TRUE(shown().setup->rules.preempt);
    workspace().selection.clear();
    photograph("settings");
    find<QAction>("all settings").trigger();
    EXPECT_THAT(sentence(), StartsWith("Job low is preempted, and job high starts."));
    selectJob("low");
    EXPECT_THAT(words("details"), HasSubstr("job low: preempted, and waiting"));
    EXPECT_THAT(words("details"), HasSubstr("Estimate 33.3 min User ada Queue batch Priority 0"));
    EXPECT_THAT(ganttSays(0, 300), HasSubstr("Then it is preempted"));
    goTo(9000);
    const Step& timeOut = shown().history.steps()[shown().step - 2];
    EXPECT_THAT(ganttSays(timeOut.placement->units().front(), 2000),
                HasSubstr("after it was preempted Then the time that it asked for is over"));
    EXPECT_THAT(words("details"), HasSubstr("job low: timed out"));
    EXPECT_THAT(sentence(), HasSubstr("1 was killed at the time limit"));
    photograph("timed-out");
    showTab("panels", "Figures");
    EXPECT_THAT(words("run figures"), HasSubstr("Mean wait by queue"));
}

TEST_F(Scheduling, ASubmittedJobHasAnOwnerAndTheTableGainsItsColumns) {
    open(std::string("network = 'flat'\ndims = 4") + kFourInALine, 40);
    click("all job columns");
    const int user = static_cast<int>(series::JobField::User);
    EXPECT_TRUE(jobs().isColumnHidden(user));
    press(Qt::Key_J, Qt::ControlModifier);
    find<QComboBox>("job user").setCurrentText("<b>ada");
    find<QComboBox>("job queue").setCurrentText("express");
    find<QLineEdit>("job priority").setText("high");
    find<SubmitDialog>().accept();
    EXPECT_THAT(find<SubmitDialog>().findChild<QLabel*>("problem")->text().toStdString(),
                HasSubstr("priority"));
    find<QLineEdit>("job priority").setText("7");
    find<SubmitDialog>().accept();
    settle();
    EXPECT_THAT(words("details"), HasSubstr("User <b>ada Queue express Priority 7"));
    EXPECT_FALSE(jobs().isColumnHidden(user));
    jobs().horizontalHeader()->setSortIndicator(user, Qt::AscendingOrder);
    EXPECT_THAT(rows(jobs()).front(), HasSubstr("|<b>ada|express|7|"));
}

TEST_F(Scheduling, AMoveIsOneStepAndItsJobNeverWaits) {
    open(kSwitchedLine + "defragment = true\nmigration-time = 300" + kPartedUnits, 1199);
    press(Qt::Key_Period);
    const std::size_t before = shown().step;
    press(Qt::Key_Period);
    EXPECT_THAT(sentence(), StartsWith("Job Q moves"));
    ASSERT_NE(placementOf("Q"), nullptr);
    EXPECT_THAT(pictureWords(), Contains("Job Q moves"));
    expectFlight("move");
    press(Qt::Key_Comma);
    EXPECT_EQ(shown().step, before);

    workspace().run.send(command::SeekStep{before + 1});
    settle();
    selectJob("Q");
    EXPECT_EQ(shown().waitingJobs, 1);
    EXPECT_THAT(words("details"), HasSubstr("job Q: moving"));
    EXPECT_THAT(rows(jobs()), Contains(StartsWith("Q|1×1×1|moving")));
    photograph("lifted");

    goTo(1400);
    EXPECT_THAT(sentence(), HasSubstr("1 job is moving."));
    goTo(1600);
    EXPECT_THAT(pictureWords(), Not(Contains("Job Q moves")));
    EXPECT_THAT(words("details"), HasSubstr("Moved day 0 00:20 Worked again day 0 00:25"));
    EXPECT_THAT(ganttSays(2, 900), HasSubstr("Then it moves"));
}

TEST_F(Scheduling, AMoveIsSeenOnAGrid) {
    open(std::string(
             "network = 'grid-mesh'\ndims = '8x1'\nallocator = 'first-fit'\ndefragment = true") +
             kPartedUnits,
         1200);
    expectFlight("move-on-grid");
}

TEST_F(Scheduling, DefragmentNowMakesRoomInABranchOrSaysThatItCannot) {
    open(kSwitchedLine + kPartedUnits, 300);
    std::string notice;
    QObject::connect(&workspace(), &Workspace::notice, &window,
                     [&](const QString& text) { notice = text.toStdString(); });
    press(Qt::Key_D);
    EXPECT_EQ(notice, "Nothing was moved: no move makes room for a larger job than fits now.");
    EXPECT_EQ(study().branches.size(), 1U);

    goTo(1300);
    press(Qt::Key_D);
    EXPECT_EQ(notice, "Job Q moves, and job U starts.");
    EXPECT_EQ(study().branches.at(study().shown).name, "Defragment");
    EXPECT_NE(placementOf("U"), nullptr);
    EXPECT_THAT(pictureWords(), Contains("Job Q moves"));
    photograph("defragment-now");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(placementOf("U"), nullptr);
}

} // namespace
} // namespace toroscope::test
