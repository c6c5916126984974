#include "ui/views/charts/strip_data.h"

#include "core/analysis/series/ticks.h"
#include "core/engine/clock_text.h"

namespace toroscope::plot {

std::optional<std::size_t> ChartedRun::binAt(Time time) const {
    const auto bin = std::ranges::lower_bound(bins, time, {}, &series::UsageBin::to);
    if (bin == bins.end() || time < bin->from) return std::nullopt;
    return bin - bins.begin();
}

void StripData::bin() {
    constexpr int kBins = 120;
    if (runs.empty()) return;
    from = kNever;
    Time furthest = Time::min();
    Time end = Time::min();
    for (const ChartedRun& run : runs) {
        const History& history = run.snapshot->history;
        from = std::min(from, run.setup().firstMoment());
        furthest = std::max(furthest, run.furthest);
        end = std::max(end, history.complete() ? history.knownUntil() : kNever);
    }
    to = std::min(from + series::roomFor(furthest - from), end);
    to = std::max(to, from + std::chrono::seconds(1));
    // An axis that all but starts at zero reads better when it does.
    if (const Time origin = clockOrigin(runs.front().setup()); from - origin < (to - from) / 20)
        from = std::min(from, origin);

    const Time width = (to - from) / kBins + kTick;
    for (ChartedRun& run : runs) {
        run.bins = run.series->bins(from, width, run.furthest);
        run.fragmentation = series::fragmentationIn(run.bins, run.series->history());
    }
}

QList<QPointF> StripData::points(const ChartedRun& run,
                                 const std::function<double(std::size_t)>& valueOfBin) const {
    QList<QPointF> curve;
    curve.reserve(std::ssize(run.bins) + 2);
    for (std::size_t index = 0; index < run.bins.size(); ++index) {
        const series::UsageBin& each = run.bins[index];
        const double value = valueOfBin(index);
        if (index == 0) curve.emplace_back(shareOf(each.from), value);
        curve.emplace_back(shareOf(each.from + (each.to - each.from) / 2), value);
        if (index + 1 == run.bins.size()) curve.emplace_back(shareOf(each.to), value);
    }
    return curve;
}

} // namespace toroscope::plot
