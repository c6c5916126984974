#include "ui/features/experiment/experiment_plot.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/studies/experiment/sweep_report.h"
#include "ui/model/qt_text.h"

#include <algorithm>
#include <array>
#include <limits>

namespace toroscope {
namespace {

struct SettingWording {
    std::string_view name;
    const char* label;
    const char* unit = nullptr;
};

/// Where the settings panel's short label would be unclear, or lack its unit, on a chart.
constexpr auto kSettingWordings = std::to_array<SettingWording>({
    {"dims", "Machine size"},
    {"cubes", "Cubes in the pod"},
    {"twist", "Twist where possible"},
    {"slots", "Slots in a node"},
    {"segment", "Segment size", "nodes"},
    {"job-size", "Job size", "units"},
    {"availability", "Host availability", "share of time up"},
    {"line-links", "Links of a line"},
    {"takeover", "Allocator that takes over"},
    {"allocator-command", "Allocator's command"},
    {"allocator-folder", "Allocator's folder"},
    {"allocator-timeout", "Allocator's timeout"},
    {"scheduler-command", "Scheduler's command"},
    {"scheduler-folder", "Scheduler's folder"},
    {"scheduler-timeout", "Scheduler's timeout"},
    {"scale", "Scale of job sizes"},
    {"load", "Load", "work offered, as a share of the machine"},
    {"mean-gap", "Mean gap between jobs"},
    {"sizes", "Job sizes"},
    {"comm-model", "Communication model"},
    {"comm-fraction", "Share of time communicating"},
    {"flits", "Flits in a message"},
    {"flit-time", "Flit time", "s"},
    {"hop-delay", "Hop delay", "time units"},
    {"failure-rate", "Link failure rate", "per link per week"},
    {"unit-failure-rate", "Unit failure rate", "per unit per week"},
    {"checkpoint-interval", "Checkpoint interval"},
    {"from", "Jobs submitted from"},
    {"to", "Jobs submitted before"},
});

const SettingWording* wordingOf(const Setting& setting) {
    for (const SettingWording& wording : kSettingWordings)
        if (wording.name == setting.name) return &wording;
    return nullptr;
}

QString unitSuffixOf(const Setting& setting) {
    if (setting.kind == SettingKind::Seconds) return " (s)";
    const SettingWording* wording = wordingOf(setting);
    return wording != nullptr && wording->unit != nullptr ? QString(" (%1)").arg(wording->unit)
                                                          : QString();
}

QString awaitedText(const sweep::Results& results, const QString& what) {
    return results.isComplete() ? QString("The runs gave nothing to draw.")
                                : "Press Run, and the " + what + " fill in here.";
}

class ExperimentPlotter {
public:
    using Figure = std::function<std::optional<Estimate>(std::size_t point)>;

    ExperimentPlotter(const sweep::Results& results, const HeldLevels& held)
        : m_results(results), m_experiment(results.experiment()), m_held(held),
          m_across(m_experiment.chartVariation()), m_axis(m_experiment.variations[m_across]),
          m_isNumeric(m_axis.isNumeric()) {
        const sweep::Metric& metric = sweep::metricTable()[sweep::metricIndex(m_experiment.metric)];
        Plot& plot = made.plot;
        plot.title = qText(m_experiment.title);
        plot.y.title = qText(metric.label);
        if (metric.isShare) plot.y.numbers = PlotAxis::Numbers::Shares;
        if (metric.label.ends_with("(s)")) plot.y.time = kInSeconds;
        plot.x.title = variationLabel(m_axis);
        if (const Setting* setting = m_axis.setting()) {
            plot.x.title += unitSuffixOf(*setting);
            if (setting->kind == SettingKind::Integer) plot.x.numbers = PlotAxis::Numbers::Whole;
            if (setting->kind == SettingKind::Seconds && m_isNumeric) plot.x.time = kInSeconds;
        }
        if (m_isNumeric && m_experiment.logX) plot.x.scale = PlotAxis::Scale::Log10;
        for (std::size_t level = 0; !m_isNumeric && level < m_axis.levels.size(); ++level)
            plot.x.categories << levelLabel(m_axis, level);
        plot.caption = qText(sweep::methodText(m_experiment));
        for (std::size_t index = 0; index < m_experiment.variations.size(); ++index)
            if (const auto level = onlyLevelOf(index))
                plot.caption += "; " + namedLevel(index, *level);
        plot.caption += ". Toroscope " + qText(sweep::versionsOf(results)) + '.';
        // The chart may be saved at any moment, and must not claim runs that it lacks.
        if (!results.isComplete()) plot.caption += " Not all of these runs have been made yet.";
        for (std::size_t point = 0; point < m_experiment.pointCount(); ++point)
            if (startsACurve(point)) m_starts.push_back(point);
    }

    /// The points whose runs make the figure at a point; none if it is not drawn.
    using Sources = std::function<std::vector<std::size_t>(std::size_t point)>;

    /// A curve with no point to draw is left out, but keeps its look.
    void addCurves(const Figure& figureAt, const Sources& sourcesOf) {
        std::vector<std::vector<std::size_t>> shown;
        for (int look = 0; const std::size_t start : m_starts) {
            PlotCurve curve{.name = curveName(start), .look = look++};
            if (!m_isNumeric) curve.style = PlotCurve::Style::Points;
            std::vector<std::size_t> points;
            for (const std::size_t level : levelsInOrder()) {
                const std::size_t point = m_experiment.withLevel(start, m_across, level);
                std::vector<std::size_t> sources = sourcesOf(point);
                if (sources.empty()) continue;
                points.push_back(point);
                curve.points.push_back(plotted(point, placeOf(level), figureAt(point)));
                shown.push_back(std::move(sources));
            }
            if (points.empty()) continue;
            made.plot.curves.push_back(std::move(curve));
            made.points.push_back(std::move(points));
        }
        addCaveats(shown);
    }

    void addPublished() {
        for (const sweep::Published& figures : m_experiment.published) {
            if (figures.metric != m_experiment.metric) continue;
            const std::size_t before = made.plot.curves.size();
            for (int look = 0; const std::size_t start : m_starts)
                addPublishedCurve(figures, start, look++);
            // One with no points is a claim in words.
            if (made.plot.curves.size() > before || figures.points.empty())
                made.plot.caption += qText(" Published: " + figures.source + ". " + figures.note);
        }
    }

    ExperimentPlot made;

private:
    /// A saved chart has no tooltips and no table beside it, so its caption must say all this.
    void addCaveats(const std::vector<std::vector<std::size_t>>& shown) {
        const auto say = [&](const char* caveat, const auto& holdsAt) {
            if (const auto count = std::ranges::count_if(shown, holdsAt); count > 0)
                made.plot.caption += qText(" At " + counted(count, "point") + ", " + caveat + '.');
        };
        const auto sayOfAny = [&](const char* caveat, const auto& holdsAt) {
            say(caveat, [&](const auto& sources) { return std::ranges::any_of(sources, holdsAt); });
        };
        const std::size_t metric = sweep::metricIndex(m_experiment.metric);
        const std::size_t rejected = sweep::metricIndex("jobs_rejected");
        sayOfAny("a run failed, so nothing is drawn",
                 [&](std::size_t point) { return m_results.failureOf(point) != nullptr; });
        sayOfAny("the runs do not measure this figure", [&](std::size_t point) {
            return m_results.isSettled(point) && m_results.failureOf(point) == nullptr &&
                   !m_results.estimate(point, metric);
        });
        sayOfAny("runs could not cope, and count only up to then",
                 [&](std::size_t point) { return m_results.cannotCopeCount(point) > 0; });
        sayOfAny("some jobs were rejected", [&](std::size_t point) {
            const auto jobs = m_results.estimate(point, rejected);
            return jobs && jobs->mean > 0;
        });
        say("every run is the same, so there is no interval", [&](const auto& sources) {
            return std::ranges::all_of(
                sources, [&](std::size_t point) { return m_results.repeatsItself(point); });
        });
        sayOfAny("the interval is wider than was asked",
                 [&](std::size_t point) { return m_results.missedPrecision(point); });
    }

    std::optional<std::size_t> onlyLevelOf(std::size_t variation) const {
        if (variation == m_across) return std::nullopt;
        if (m_experiment.variations[variation].levels.size() == 1) return 0;
        const auto level = m_held.find(variation);
        return level == m_held.end() ? std::nullopt : std::optional(level->second);
    }

    bool startsACurve(std::size_t point) const {
        return m_experiment.levelAt(point, m_across) == 0 &&
               std::ranges::all_of(m_held, [&](const auto& held) {
                   return held.first == m_across ||
                          m_experiment.levelAt(point, held.first) == held.second;
               });
    }

    /// A name speaks for itself, but a number needs its key.
    QString namedLevel(std::size_t index, std::size_t level) const {
        const sweep::Variation& variation = m_experiment.variations[index];
        const QString label = levelLabel(variation, level);
        return variation.isNumeric() ? qText(variation.key) + ' ' + label : label;
    }

    QString curveName(std::size_t start) const {
        QStringList names;
        for (std::size_t index = 0; index < m_experiment.variations.size(); ++index)
            if (index != m_across && !onlyLevelOf(index))
                names << namedLevel(index, m_experiment.levelAt(start, index));
        return names.join(", ");
    }

    double placeOf(std::size_t level) const {
        return m_isNumeric ? *parseNumber(m_axis.levels[level].name) : static_cast<double>(level);
    }

    std::vector<std::size_t> levelsInOrder() const {
        std::vector<std::size_t> levels(m_axis.levels.size());
        std::ranges::generate(levels, [next = std::size_t{0}]() mutable { return next++; });
        std::ranges::sort(levels, {}, [this](std::size_t level) { return placeOf(level); });
        return levels;
    }

    PlotPoint plotted(std::size_t point, double x, const std::optional<Estimate>& figure) const {
        if (!figure) return {x, std::numeric_limits<double>::quiet_NaN()};
        PlotPoint drawn{x, figure->mean, {}, qText(counted(figure->count, "run"))};
        if (const auto half = figure->halfWidth)
            drawn.bar = {figure->mean - *half, figure->mean + *half};
        if (!m_results.isSettled(point)) drawn.note += " so far";
        if (const std::string remark = sweep::pointRemark(m_results, point); !remark.empty())
            drawn.note += "; " + qText(remark);
        return drawn;
    }

    void addPublishedCurve(const sweep::Published& figures, std::size_t start, int look) {
        const QString ours = curveName(start);
        PlotCurve curve{.name = ours.isEmpty() ? "published" : ours + ", published",
                        .look = look,
                        .quoted = true};
        const auto add = [&](std::optional<double> x, double value) {
            if (x) curve.points.push_back({*x, value, {}, qText(figures.source)});
        };
        for (const sweep::PublishedPoint& figure : figures.points) {
            if (!m_experiment.isAbout(figure, start, m_across)) continue;
            if (const auto at = figure.at.find(m_axis.key); at == figure.at.end()) {
                for (const std::size_t level : levelsInOrder())
                    add(placeOf(level), figure.value);
            } else {
                add(m_isNumeric ? parseNumber(at->second)
                                : std::optional<double>(m_axis.find(at->second)),
                    figure.value);
            }
        }
        if (curve.points.empty()) return;
        std::ranges::stable_sort(curve.points, {}, &PlotPoint::x);
        if (!m_isNumeric || curve.points.size() == 1) curve.style = PlotCurve::Style::Points;
        made.plot.curves.push_back(std::move(curve));
        made.points.emplace_back();
    }

    const sweep::Results& m_results;
    const sweep::Experiment& m_experiment;
    const HeldLevels& m_held;
    std::size_t m_across;
    const sweep::Variation& m_axis;
    bool m_isNumeric;
    std::vector<std::size_t> m_starts; ///< the first point of each curve
};

} // namespace

QString standaloneLabel(const Setting& setting) {
    const SettingWording* wording = wordingOf(setting);
    return wording != nullptr ? QString(wording->label) : qText(setting.label);
}

QString variationLabel(const sweep::Variation& variation) {
    if (const Setting* setting = variation.setting()) return standaloneLabel(*setting);
    const QString key = qText(variation.key).replace('-', ' ');
    return key.left(1).toUpper() + key.mid(1);
}

QString levelLabel(const sweep::Variation& variation, std::size_t level) {
    const std::string& name = variation.levels[level].name;
    const Setting* setting = variation.setting();
    return setting != nullptr && namesFile(*setting, name)
               ? pathText(std::filesystem::path(name).filename())
               : qText(name);
}

ExperimentPlot meansPlot(const sweep::Results& results, const HeldLevels& held) {
    const std::size_t metric = sweep::metricIndex(results.experiment().metric);
    ExperimentPlotter plotter(results, held);
    plotter.addCurves([&](std::size_t point) { return results.estimate(point, metric); },
                      [](std::size_t point) { return std::vector{point}; });
    plotter.addPublished();
    Plot& plot = plotter.made.plot;
    if (results.experiment().logY) {
        plot.y.scale = PlotAxis::Scale::Log10;
    } else {
        plot.y.min = 0;
    }
    plot.whenEmpty = awaitedText(results, "curves");
    return std::move(plotter.made);
}

ExperimentPlot differencesPlot(const sweep::Results& results, const HeldLevels& held) {
    const sweep::Experiment& experiment = results.experiment();
    const std::size_t metric = sweep::metricIndex(experiment.metric);
    ExperimentPlotter plotter(results, held);
    plotter.addCurves([&](std::size_t point) { return results.gainOverBaseline(point, metric); },
                      [&](std::size_t point) {
                          const auto baseline = experiment.baselineOf(point);
                          return baseline ? std::vector{point, *baseline}
                                          : std::vector<std::size_t>();
                      });
    Plot& plot = plotter.made.plot;
    plot.whenEmpty = "Choose what to compare with.";
    if (const auto& baseline = experiment.baseline) {
        const sweep::Variation& varied =
            experiment.variations[*experiment.variationOf(baseline->key)];
        const QString name = (varied.isNumeric() ? qText(varied.key) + ' ' : QString()) +
                             levelLabel(varied, varied.indexNamed(baseline->level));
        plot.y.title += " less that of " + name;
        if (plot.y.numbers == PlotAxis::Numbers::Shares) {
            plot.y.numbers = PlotAxis::Numbers::Points;
            plot.y.title += PlotAxis::kPointsSuffix;
        }
        plot.rules.push_back({Qt::Horizontal, 0, "same as " + name});
        plot.caption += " Each difference is between runs of the same seed and window.";
        plot.whenEmpty = plot.curves.empty() ? "Only " + name + " itself is being shown."
                                             : awaitedText(results, "differences");
    }
    return std::move(plotter.made);
}

} // namespace toroscope
