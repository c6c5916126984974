#include "ui/views/grid/grid_content.h"

#include "core/analysis/explain/contention.h"
#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"

namespace toroscope {
namespace {

std::optional<LinkLoads> loadsIfShown(const Subject& subject, const GridOptions& options) {
    if (!options.linkLoad || subject.hasHeat()) return std::nullopt;
    return LinkLoads(subject.snapshot().traffic, options.leastLoadScale);
}

std::vector<PartId> weakLinksOf(const Subject& subject) {
    constexpr std::size_t kMost = 2000;
    std::vector<PartId> links;
    for (PartId part = subject.machine().unitCount(); part < std::ssize(*subject.heat()); ++part) {
        if (severityOf(subject.heatOf(part)) < 0.5 || !subject.has(part)) continue;
        if (links.size() == kMost) return {};
        links.push_back(part);
    }
    return links;
}

/// Those that take the place of the jobs' colours.
std::vector<LegendRow> scaleRowsOf(const GridContent& content) {
    using Key = LegendRow::Key;
    if (content.loads && content.loads->isIdle()) return {{Key::Note, "No job is communicating"}};
    if (content.sums) return content.sums->legend();
    if (!content.loads) return {};
    return {{Key::Note, "Link load, in flits"},
            {Key::Scale, loadText(content.loads->top()), {}, loadColour}};
}

} // namespace

GridContent::GridContent(const Subject& subject, const SceneOptions& options,
                         const GridOptions& gridOptions, const GridLayout& layout)
    : loads(loadsIfShown(subject, gridOptions)),
      nodes(looksOf(subject, options, loads ? &*loads : nullptr)),
      legend(legendOf(subject, options)) {
    using Key = LegendRow::Key;
    if (layout.projection().kind == Projection::Kind::Collapsed)
        sums.emplace(subject, options, loads ? &*loads : nullptr, layout);
    if (subject.hasHeat()) weakLinks = weakLinksOf(subject);
    if (const auto scale = scaleRowsOf(*this); !scale.empty()) {
        std::erase_if(legend, [](const LegendRow& row) {
            return row.key == Key::Jobs || row.key == Key::SmallUnit;
        });
        for (LegendRow& row : legend)
            if (row.key == Key::Unit && (sums || row.colour != colours().freeSpace))
                row.key = Key::Note;
        legend.insert(legend.begin() + 1, scale.begin(), scale.end());
    }

    // Here a ghost is solid, not glass.
    for (LegendRow& row : legend)
        if (row.key == Key::Ghost)
            row = {Key::Unit, row.text, mixed(row.colour, colours().paper, 0.2)};

    const Snapshot& snapshot = subject.snapshot();
    if (const auto from = subject.selectedUnit(), to = subject.secondNode(); from && to) {
        const auto hops = snapshot.traffic->routes->between(*from, *to);
        route = hops.value_or(route);
        legend.push_back(hops
                             ? LegendRow{Key::Line, "Route: " + qText(counted(route.size(), "hop")),
                                         colours().route}
                             : LegendRow{Key::Note, "No route: a node is cut off"});
    }
    const RunningJob* job = subject.selectedJob();
    const auto contention = job ? contentionOf(snapshot, job->job) : std::nullopt;
    if (contention && contention->bottleneck) {
        bottleneck = layout.grid().hopOf(*contention->bottleneck);
        legend.push_back({Key::Line, "Job's bottleneck", colours().bottleneck});
    }
}

QString linkTrafficCaption(const Subject& subject, PartId link) {
    constexpr std::size_t kMostNamed = 3;
    const Grid& grid = *subject.machine().grid();
    const LinkTraffic& traffic = *subject.snapshot().traffic;
    const Hop hop = grid.endsOf(link);
    QString text;
    for (const bool backward : {false, true}) {
        const DirectedLink way = grid.directed(hop.from, hop.axis, backward);
        const std::vector<LinkShare> sharers = sharersOf(traffic, way);
        text += QString(backward ? "\n−" : "\n+") + axisName(hop.axis) + ": ";
        if (sharers.empty()) {
            text += "no traffic";
            continue;
        }
        text += loadText(traffic.loadOn(way)) + " flits, from " +
                (sharers.size() == 1 ? "job " : "jobs ");
        for (std::size_t index = 0; index < std::min(sharers.size(), kMostNamed); ++index)
            text += (index > 0 ? ", " : "") + jobCaption(subject, sharers[index].job);
        if (sharers.size() > kMostNamed)
            text += QString(" and %1 more").arg(sharers.size() - kMostNamed);
    }
    return text;
}

} // namespace toroscope
