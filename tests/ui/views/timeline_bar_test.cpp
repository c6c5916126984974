#include "tests/ui/time_view_driver.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/charts/timeline_bar.h"

#include <QShortcut>
#include <QTest>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

struct TimelineBarTest : testing::Test {
    TimelineBarTest() {
        showAt(bar, 1350, bar.sizeHint().height());
        feed(bar, run.at(100s));
    }

    PlayedRun run{threeJobs(kUnitOutage)};
    TimelineBar bar;
    AskedSeconds asked{bar};
};

TEST_F(TimelineBarTest, ADragAsksForTimesWithinTheRun) {
    dragAcross(bar, bar.pointAt(200s), {1349, 10});
    ASSERT_GE(asked.size(), 3U);
    EXPECT_NEAR(asked.front(), 200, 0.5);
    EXPECT_EQ(asked.back(), 400);
}

TEST_F(TimelineBarTest, KeysMoveTheCursorAheadOfTheWindowsShortcuts) {
    bool stolen = false;
    const QShortcut shortcut(Qt::Key_Right, &bar, [&] { stolen = true; });
    bar.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&bar));
    for (const auto key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Left, Qt::Key_PageDown,
                           Qt::Key_Home, Qt::Key_Left, Qt::Key_End})
        QTest::keyClick(&bar, key);
    EXPECT_EQ(asked, (std::vector<double>{102, 104, 102, 142, 0, 0, 400}));
    EXPECT_FALSE(stolen);
}

TEST_F(TimelineBarTest, MarksAndNamesEventsFailuresAndBreakpoints) {
    bar.setBreakTimes({60s});
    EXPECT_THAT(hoverWords(bar, bar.pointAt(60s)), HasSubstr("Breakpoint, day 0 00:01"));
    EXPECT_THAT(hoverWords(bar, bar.pointAt(250s)), HasSubstr("unit 0 failed, day 0 00:04:10"));
    EXPECT_THAT(hoverWords(bar, bar.pointAt(350s)), HasSubstr("Repair 0, day 0 00:05:50"));
    EXPECT_EQ(colourAt(bar, bar.pointAt(350s)), colours().ink);
    EXPECT_GT(pixelsOf(bar, colours().failure), 0);
}

TEST_F(TimelineBarTest, ShowsWhatIsPlayedWhatIsSimulatedAndWhatIsNot) {
    PlayedRun growing(threeJobs(), 6);
    feed(bar, growing.at(50s));
    EXPECT_EQ(colourAt(bar, bar.pointAt(25s)), colours().accent);
    EXPECT_NE(colourAt(bar, bar.pointAt(75s)), colours().freeUnit);
    EXPECT_EQ(colourAt(bar, bar.pointAt(150s)), colours().freeUnit);
    EXPECT_THAT(hoverWords(bar, bar.pointAt(150s)), HasSubstr("Not simulated yet"));
    growing.timeline().extendToEnd();
    feed(bar, growing.at(50s));
    EXPECT_EQ(pixelsOf(bar, colours().freeUnit), 0);
}

TEST_F(TimelineBarTest, SpansTheLongerOfTwoRuns) {
    PlayedRun longer(threeJobs("[[job]]\nid = 4\nsubmit = 500\nrun = 300\nsize = 1"));
    feed(bar, run.at(600s), longer.at(600s));
    QTest::keyClick(&bar, Qt::Key_Right);
    QTest::keyClick(&bar, Qt::Key_End);
    EXPECT_EQ(asked, (std::vector<double>{604, 800}));
}

} // namespace
} // namespace toroscope::test
