#pragma once

#include "ui/views/charts/time_view.h"

#include <functional>

namespace toroscope::plot {

/// One of the runs in the chart strip, binned as far as its cursor has ever been.
struct ChartedRun : FollowedRun {
    QString name;
    QColor colour;
    std::vector<series::UsageBin> bins;
    std::vector<double> fragmentation; ///< for each bin

    /// Which bin holds that time, if any.
    std::optional<std::size_t> binAt(Time time) const;
};

/// All that the strip's charts draw.
struct StripData {
    std::vector<ChartedRun> runs; ///< the shown one, and perhaps another
    Time from{};
    Time to{1};
    Time cursor{};
    std::optional<JobId> job; ///< the selected one

    /// Fits the time axis to the runs, and bins them.
    void bin();
    bool comparing() const { return runs.size() > 1; }
    /// Where a time lies along the axis, from 0 to 1.
    double shareOf(Time time) const { return toSeconds(time - from) / toSeconds(to - from); }
    /// A curve through the middle of each of the run's bins, and level out to both ends.
    QList<QPointF> points(const ChartedRun& run,
                          const std::function<double(std::size_t)>& valueOfBin) const;
};

} // namespace toroscope::plot
