#include "tests/ui/time_view_driver.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/timeline_bar.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kDrainOfABusyUnit =
    "[[event]]\nat = 250\naction = 'drain-unit'\ntarget = '0'";

bool isRedWithin(QWidget& widget, const QRect& area) {
    const QImage image = widget.grab(area).toImage();
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (const QRgb pixel = image.pixel(x, y); qRed(pixel) > 190 && qGreen(pixel) < 90)
                return true;
    return false;
}

/// From the top of the widget down to the point.
bool isRedAbove(QWidget& widget, QPoint point) {
    return isRedWithin(widget, {point.x() - 4, 0, 9, point.y()});
}

TEST(FailureCharts, EveryViewOverTimeMarksAFailureAndADrain) {
    using enum ChartStrip::Chart;
    for (const std::string_view events : {kUnitOutage, kDrainOfABusyUnit, std::string_view()}) {
        SCOPED_TRACE(events);
        PlayedRun run(threeJobs(events));
        Selection selection;
        ChartStrip strip(&selection);
        GanttView gantt(&selection);
        TimelineBar bar;
        strip.setFragmentationShown(true);
        for (TimeView* view : std::array<TimeView*, 3>{&strip, &gantt, &bar}) {
            showAt(*view, 1350, view->sizeHint().height());
            feed(*view, run.at(400s));
        }
        for (const auto chart : {Utilization, Queue, Fragmentation, Capacity})
            EXPECT_EQ(isRedAbove(strip, strip.pointAt(chart, 250s)), !events.empty());
        EXPECT_EQ(isRedAbove(gantt, {gantt.pointAt(0, 250s).x(), 10}), !events.empty());
        EXPECT_EQ(isRedAbove(bar, bar.pointAt(250s)), !events.empty());
    }
}

TEST(FailureCharts, HoverNamesADrain) {
    PlayedRun run(threeJobs(kDrainOfABusyUnit));
    Selection selection;
    GanttView gantt(&selection);
    showAt(gantt, 760, 170);
    feed(gantt, run.at(400s));
    EXPECT_EQ(hoverWords(gantt, {gantt.pointAt(0, 250s).x(), 4}),
              "unit 0 began to drain, day 0 00:04:10");
}

TEST(FailureCharts, TheGanttChartMarksTheJobThatACutLinkStopped) {
    PlayedRun run(R"(dims = "8x1x1"
        job = [{id = 1, submit = 0, run = 400, shape = "2x1x1", topology = "mesh"},
               {id = 2, submit = 0, run = 400, shape = "2x1x1", topology = "mesh"}]
        event = [{at = 200, action = "fail-link", target = "x:0,0:0"}])");
    Selection selection;
    GanttView gantt(&selection);
    showAt(gantt, 760, 170);
    feed(gantt, run.at(400s));
    const auto isMarked = [&](PartId unit) {
        return isRedWithin(gantt, {gantt.pointAt(unit, 200s) - QPoint(3, 2), QSize(7, 5)});
    };
    EXPECT_TRUE(isMarked(0));
    EXPECT_FALSE(isMarked(3));
}

} // namespace
} // namespace toroscope::test
