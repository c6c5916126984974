#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/report/text_page.h"
#include "core/scenario/redraw.h"
#include "core/studies/experiment/plan.h"
#include "core/studies/experiment/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace toroscope::sweep {
namespace {

struct SweepColumn {
    std::string title;
    char alignment;
    std::function<std::string(std::size_t point)> textAt;
};

std::vector<SweepColumn> tableColumns(const Results& results) {
    const Experiment& experiment = results.experiment();
    std::vector<SweepColumn> columns;
    columns.reserve(experiment.variations.size());
    for (std::size_t index = 0; index < experiment.variations.size(); ++index)
        columns.push_back({experiment.variations[index].key, '<', [&, index](std::size_t point) {
                               return experiment.levelName(point, index);
                           }});
    const std::size_t index = metricIndex(experiment.metric);
    const Metric& metric = metricTable()[index];
    columns.push_back({metric.name, '>', [&, index](std::size_t point) {
                           return estimateText(metric, results.estimate(point, index));
                       }});
    columns.push_back({"published", '>', [&](std::size_t point) {
                           const auto value = publishedValue(experiment, point, metric.name);
                           return value ? metricText(metric, *value) : "";
                       }});
    if (experiment.baseline) {
        const auto gainAt = [&, index](std::size_t at) {
            return results.gainOverBaseline(at, index);
        };
        columns.push_back({"less " + experiment.baseline->level, '>', [&, gainAt](std::size_t at) {
                               return differenceText(metric, gainAt(at));
                           }});
        columns.push_back({"", '<', [gainAt](std::size_t point) {
                               return std::string(differenceVerdict(gainAt(point)));
                           }});
    }
    if (experiment.replication.within)
        columns.push_back({"runs", '>', [&](std::size_t point) {
                               return std::to_string(results.runsOf(point).size());
                           }});
    if (metric.name != "mean_wait" && !experiment.baseline)
        columns.push_back({"mean_wait", '>', [&, wait = metricIndex("mean_wait")](std::size_t at) {
                               return estimateText(metricTable()[wait], results.estimate(at, wait));
                           }});
    columns.push_back({"", '<', [&](std::size_t point) { return pointRemark(results, point); }});
    return columns;
}

std::string pointList(const Experiment& experiment, const std::vector<std::size_t>& points) {
    if (points.size() == 1) return experiment.pointName(points.front());
    if (points.size() == experiment.pointCount()) return "every point";
    return fmt::format("{} and {}", experiment.pointName(points.front()),
                       counted(std::ssize(points) - 1, "other point"));
}

} // namespace

std::string_view pointStatus(const Results& results, std::size_t point) {
    if (results.failureOf(point) != nullptr) return "failed";
    return results.cannotCopeCount(point) > 0 ? "cannot-cope" : "finished";
}

std::string pointRemark(const Results& results, std::size_t point) {
    if (results.failureOf(point) != nullptr) return "failed";
    const auto& runs = results.runsOf(point);
    if (const int count = results.cannotCopeCount(point); count > 0)
        return runs.size() == 1 ? "cannot cope"
                                : fmt::format("cannot cope in {} of {} runs", count, runs.size());
    if (const auto rejected = results.estimate(point, metricIndex("jobs_rejected"));
        rejected && rejected->mean > 0)
        return counted(static_cast<long long>(std::ceil(rejected->mean)), "job") + " rejected";
    if (results.repeatsItself(point)) return "every run is the same";
    return results.missedPrecision(point) ? "interval wider than asked" : "";
}

std::vector<std::string> sweepWarnings(const Results& results) {
    constexpr std::size_t kMostShown = 5;
    const Experiment& experiment = results.experiment();
    std::vector<std::size_t> repeating;
    std::vector<std::size_t> imprecise;
    std::vector<std::size_t> unmeasured;
    const std::size_t metric = metricIndex(experiment.metric);
    // The plan has warned of these before the first run.
    const auto wasForetold = [&](std::size_t point) {
        return !experiment.replication.overWindows && !seedMatters(experiment.scenarioAt(point));
    };
    std::map<std::string_view, std::vector<std::size_t>> warned;
    for (std::size_t point = 0; point < experiment.pointCount(); ++point) {
        if (results.isSettled(point) && results.repeatsItself(point) && !wasForetold(point))
            repeating.push_back(point);
        if (results.isSettled(point) && results.failureOf(point) == nullptr &&
            !results.estimate(point, metric))
            unmeasured.push_back(point);
        else if (results.missedPrecision(point))
            imprecise.push_back(point);
        for (const RunRecordPtr& run : results.runsOf(point))
            for (const std::string& warning : run->warnings)
                if (auto& points = warned[warning]; points.empty() || points.back() != point)
                    points.push_back(point);
    }
    std::vector<std::string> warnings;
    for (const auto& [warning, points] : warned)
        if (warnings.size() < kMostShown)
            warnings.push_back(
                fmt::format("at {}: {}", pointList(experiment, points), printable(warning)));
    if (warned.size() > kMostShown)
        warnings.push_back("the runs gave " +
                           counted(std::ssize(warned) - kMostShown, "more warning"));
    if (const auto mixed = mixedVersionsWarning(results)) warnings.insert(warnings.begin(), *mixed);
    if (!unmeasured.empty())
        warnings.push_back(fmt::format("at {}: the runs do not measure {}",
                                       pointList(experiment, unmeasured), experiment.metric));
    if (!repeating.empty())
        warnings.push_back(fmt::format("at {}: every run is the same, so there is no interval",
                                       pointList(experiment, repeating)));
    if (!imprecise.empty())
        warnings.push_back(
            fmt::format("at {}: {} replicates did not bring the interval within {:g}% of the mean",
                        pointList(experiment, imprecise), experiment.replication.count,
                        *experiment.replication.within * 100));
    return warnings;
}

std::vector<std::string> sweepFailures(const Results& results) {
    const Experiment& experiment = results.experiment();
    std::vector<std::string> failures;
    for (std::size_t point = 0; point < experiment.pointCount(); ++point)
        if (const RunRecord* run = results.failureOf(point))
            failures.push_back(
                fmt::format("{}{}: {}", experiment.pointName(point),
                            run->replicate > 0 ? fmt::format(", run {}", run->replicate + 1) : "",
                            printable(run->error)));
    return failures;
}

std::string estimateText(const Metric& metric, const std::optional<Estimate>& estimate) {
    if (!estimate) return {};
    const std::string mean = metricText(metric, estimate->mean);
    return estimate->halfWidth ? mean + " ± " + metricText(metric, *estimate->halfWidth) : mean;
}

std::string differenceText(const Metric& metric, const std::optional<Estimate>& difference) {
    std::string text = estimateText(metric, difference);
    return std::erase(text, '%') > 0 ? text + " points" : text;
}

std::string_view differenceVerdict(const std::optional<Estimate>& difference) {
    if (!difference || !difference->halfWidth) return {};
    if (difference->mean == 0 && difference->halfWidth == 0) return "the same";
    if (std::abs(difference->mean) <= *difference->halfWidth) return "too close to tell";
    return difference->mean > 0 ? "higher" : "lower";
}

std::string comparisonSentence(const Results& results) {
    constexpr std::size_t kMostLevels = 4;
    const Experiment& experiment = results.experiment();
    if (!experiment.baseline) return {};
    const std::size_t index = *experiment.variationOf(experiment.baseline->key);
    const Variation& variation = experiment.variations[index];
    std::map<std::size_t, std::map<std::string_view, int>> verdicts;
    bool anyDifference = false;
    for (std::size_t point = 0; point < experiment.pointCount(); ++point) {
        const auto gain = results.gainOverBaseline(point, metricIndex(experiment.metric));
        anyDifference = anyDifference || gain;
        if (const std::string_view verdict = differenceVerdict(gain); !verdict.empty())
            ++verdicts[experiment.levelAt(point, index)][verdict];
    }
    if (verdicts.empty())
        return anyDifference ? "A verdict needs at least two runs of a point that differ." : "";
    if (verdicts.size() > kMostLevels) return "The table has a verdict for each point.";
    std::string text;
    for (const auto& [level, counts] : verdicts) {
        const auto phrase = [](const auto& count) {
            return fmt::format("{} at {}", count.first, counted(count.second, "point"));
        };
        text += fmt::format("{}With {} {}, it is {}.", text.empty() ? "" : " ", variation.key,
                            printable(variation.levels[level].name),
                            firstFew(std::vector(counts.begin(), counts.end()), phrase));
    }
    return text;
}

std::string eventsText(const SharedList<Event>& events) {
    const auto named = [](const Event& event) {
        const std::string what = printable(event.job ? event.job->id : event.target);
        return std::string(entryOf(event.action).name) + (what.empty() ? "" : " ") + what;
    };
    return fmt::format("{} ({})", counted(std::ssize(events), "event"), firstFew(events, named, 2));
}

std::string methodText(const Experiment& experiment) {
    // Only one variation can set the workload, so its levels show them all.
    std::set<std::string> labels;
    bool hasLog = false;
    const auto note = [&](std::size_t point) {
        const Scenario scenario = experiment.scenarioAt(point);
        hasLog = hasLog || scenario.logPath();
        labels.insert(printable(scenario.workloadName()) + (scenario.logPath() ? "" : " jobs"));
    };
    note(0);
    for (std::size_t index = 0; index < experiment.variations.size(); ++index) {
        const auto& levels = experiment.variations[index].levels;
        if (std::ranges::any_of(levels, [](const Level& level) {
                return std::ranges::count(level.settings, "workload", &Override::name) > 0;
            }))
            for (std::size_t level = 1; level < levels.size(); ++level)
                note(experiment.withLevel(0, index, level));
    }
    std::string text = "On " + firstFew(std::vector(labels.begin(), labels.end()), std::identity());
    if (!experiment.base.events.empty()) text += ", with " + eventsText(experiment.base.events);
    const Replication& replication = experiment.replication;
    if (replication.count == 1) return text + "; one run a point";
    const std::string replicates =
        counted(replication.count, replication.overWindows && hasLog ? "window" : "seed");
    if (!replication.within)
        return fmt::format("{}; means of {}, with 95% intervals", text, replicates);
    return fmt::format("{}; up to {}, until the 95% interval is within {:g}% of the mean", text,
                       replicates, *replication.within * 100);
}

std::optional<double> publishedValue(const Experiment& experiment, std::size_t point,
                                     std::string_view metric) {
    for (const Published& figures : experiment.published)
        for (const PublishedPoint& figure : figures.points)
            if (figures.metric == metric && experiment.isAbout(figure, point)) return figure.value;
    return std::nullopt;
}

std::string sweepTable(const Results& results) {
    const Experiment& experiment = results.experiment();
    std::vector<TextPage::Row> rows(experiment.pointCount() + 1);
    std::string alignment;
    for (const SweepColumn& column : tableColumns(results)) {
        TextPage::Row cells{column.title};
        for (std::size_t point = 0; point < experiment.pointCount(); ++point)
            cells.push_back(column.textAt(point));
        if (std::all_of(cells.begin() + 1, cells.end(), std::mem_fn(&std::string::empty))) continue;
        alignment += column.alignment;
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].push_back(std::move(cells[row]));
    }
    TextPage page;
    if (!experiment.title.empty()) page.heading(experiment.title);
    page.heading(methodText(experiment));
    page.table(rows, alignment);
    for (const Published& figures : experiment.published) {
        if (figures.metric != experiment.metric) continue;
        page.heading("Published: " + figures.source);
        if (!figures.note.empty()) page.paragraph(figures.note);
    }
    return page.text();
}

} // namespace toroscope::sweep
