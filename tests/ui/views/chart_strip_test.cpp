#include "tests/ui/time_view_driver.h"
#include "ui/model/selection.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/plot_style.h"

#include <QTest>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

struct ChartStripTest : testing::Test {
    using enum ChartStrip::Chart;

    ChartStripTest() { showAt(strip, 1350, 150); }

    std::string words(ChartStrip::Chart chart, Time time) {
        return hoverWords(strip, strip.pointAt(chart, time));
    }

    PlayedRun run{threeJobs()};
    Selection selection;
    ChartStrip strip{&selection};
};

TEST_F(ChartStripTest, HoverGivesTheValuesOfEachChart) {
    feed(strip, run.at(400s));
    EXPECT_THAT(words(Utilization, 50s), HasSubstr("Utilization 50% Mean so far 50%"));
    EXPECT_THAT(words(Utilization, 150s), HasSubstr("Utilization 100% Mean so far 67%"));
    EXPECT_THAT(words(Queue, 50s), testing::EndsWith("Jobs waiting 2"));
    const std::string stack = words(Capacity, 50s);
    EXPECT_THAT(stack, HasSubstr("Idle: too few units 50%"));
    EXPECT_THAT(stack, HasSubstr("Used by jobs 50%"));
    EXPECT_THAT(stack, Not(HasSubstr("Down")));
}

TEST_F(ChartStripTest, InANarrowColumnTheStackHasARowOfItsOwn) {
    showAt(strip, 570, 200);
    feed(strip, run.at(400s));
    EXPECT_EQ(strip.pointAt(Queue, 50s).y(), strip.pointAt(Utilization, 50s).y());
    EXPECT_GT(strip.pointAt(Capacity, 50s).y(), strip.pointAt(Queue, 50s).y() + 60);
    EXPECT_THAT(words(Capacity, 50s), HasSubstr("Used by jobs 50%"));
    EXPECT_THAT(words(Queue, 50s), testing::EndsWith("Jobs waiting 2"));
}

TEST_F(ChartStripTest, TheStackIsAsHighAsTheShare) {
    feed(strip, run.at(400s));
    const auto colour = [&](Time time, int lower) {
        return colourAt(strip, strip.pointAt(Capacity, time) + QPoint(0, lower));
    };
    const QColor used = colour(150s, 0);
    EXPECT_EQ(colour(50s, 4), used);
    EXPECT_NE(colour(50s, -4), used);
    EXPECT_NE(colour(300s, 4), used);
    EXPECT_NE(colour(300s, -4), colour(50s, -4));
}

TEST_F(ChartStripTest, TheQueueIsFilledUpToItsLength) {
    feed(strip, run.at(400s));
    const QPoint oneWaiting = strip.pointAt(Queue, 150s);
    EXPECT_NE(colourAt(strip, oneWaiting + QPoint(0, 8)), colours().paper);
    EXPECT_EQ(colourAt(strip, oneWaiting - QPoint(0, 8)), colours().paper);
}

TEST_F(ChartStripTest, TheLegendExplainsAClass) {
    feed(strip, run.at(400s));
    EXPECT_EQ(hoverWords(strip, {1250, 124}), "Used by jobs Units that running jobs asked for.");
}

TEST_F(ChartStripTest, ShowsNothingPastTheFurthestCursorAndFadesItOnGoingBack) {
    feed(strip, run.at(160s));
    EXPECT_THAT(words(Utilization, 175s), Not(HasSubstr("%")));
    const QPoint point = strip.pointAt(Capacity, 130s);
    const QColor before = colourAt(strip, point);
    feed(strip, run.at(30s));
    EXPECT_EQ(strip.pointAt(Capacity, 130s), point);
    EXPECT_GT(colourAt(strip, point).lightness(), before.lightness());
    EXPECT_NE(colourAt(strip, point), colours().paper);
    EXPECT_EQ(colourAt(strip, strip.pointAt(Queue, 30s)), colours().ink);
}

TEST_F(ChartStripTest, AClickOrADragAsksForTheTime) {
    feed(strip, run.at(400s));
    const AskedSeconds asked(strip);
    QTest::mouseClick(&strip, Qt::LeftButton, {}, {30, 8});
    EXPECT_TRUE(asked.empty());
    dragAcross(strip, strip.pointAt(Queue, 100s), strip.pointAt(Queue, 300s));
    ASSERT_GE(asked.size(), 3U);
    EXPECT_NEAR(asked.front(), 100, 1);
    EXPECT_NEAR(asked.back(), 300, 1);
}

TEST_F(ChartStripTest, NamesBothRunsInPlainTextAndMarksTheirFailures) {
    PlayedRun failing(threeJobs(kUnitOutage));
    strip.setRunNames("<b>cut</b>", "a & b");
    feed(strip, failing.at(400s), run.at(400s));
    EXPECT_THAT(words(Capacity, 300s), HasSubstr("<b>cut</b> a & b"));
    EXPECT_THAT(words(Capacity, 300s), HasSubstr("Down 25% 0%"));
    EXPECT_THAT(words(Utilization, 250s), HasSubstr("<b>cut</b>: unit 0 failed, day 0 00:04:10"));
    feed(strip, run.at(400s));
    EXPECT_EQ(pixelsOf(strip, colours().otherRun), 0);
    EXPECT_EQ(pixelsOf(strip, colours().failure), 0);
}

TEST_F(ChartStripTest, ShowsFragmentationOnRequest) {
    strip.setFragmentationShown(true);
    feed(strip, run.at(400s));
    EXPECT_THAT(words(Fragmentation, 50s), HasSubstr("Fragmentation 0%"));
    strip.setFragmentationShown(false);
    settle(strip);
    EXPECT_THAT(words(Fragmentation, 50s), Not(HasSubstr("Fragmentation")));
}

TEST_F(ChartStripTest, ShadesTheSelectedJobsWaitAndRun) {
    feed(strip, run.at(400s));
    const auto shade = [&](Time time) {
        return colourAt(strip, strip.pointAt(Queue, time) - QPoint(0, 20));
    };
    const QColor plain = shade(50s);
    selection.select(JobId{1});
    EXPECT_NE(shade(50s), plain);
    EXPECT_NE(shade(150s), colours().paper);
    EXPECT_EQ(shade(300s), colours().paper);
    selection.select(JobId{99});
    EXPECT_EQ(shade(50s), plain);
}

TEST_F(ChartStripTest, WaitsWhileHiddenAndThenCatchesUpWithTheLastSnapshot) {
    strip.hide();
    for (const Time time : {50s, 400s, 120s})
        strip.setSnapshots(run.at(time), nullptr);
    QCoreApplication::processEvents();
    EXPECT_FALSE(strip.isCurrent());
    showAt(strip, 1350, 150);
    settle(strip);
    EXPECT_EQ(colourAt(strip, strip.pointAt(Queue, 120s)), colours().ink);
    EXPECT_THAT(words(Utilization, 300s), HasSubstr("Utilization 25%"));
}

TEST_F(ChartStripTest, CopesWithARunThatHasNotBegunAndWithNone) {
    PlayedRun unbegun(threeJobs(), 0);
    feed(strip, unbegun.at(0s), unbegun.at(0s));
    EXPECT_THAT(words(Capacity, 30s), Not(HasSubstr("%")));
    feed(strip, nullptr, run.at(10s));
    EXPECT_EQ(pixelsOf(strip, colours().paper), 1350 * 150);
}

} // namespace
} // namespace toroscope::test
