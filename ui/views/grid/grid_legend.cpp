#include "ui/views/grid/grid_legend.h"

#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/page_drawing.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

using Rows = std::vector<LegendRow>;
using RowKey = LegendRow::Key;

/// Those that take the place of the jobs' colours.
Rows scaleRowsOf(const GridContent& content) {
    if (content.loads && content.loads->isIdle())
        return {{RowKey::Note, "No job is communicating"}};
    if (content.sums) return content.sums->legend();
    if (!content.loads) return {};
    return {{RowKey::Note, "Link load, in flits"},
            {RowKey::Scale, loadText(content.loads->top()), {}, loadColour}};
}

/// A few jobs are listed by name, in the colours that they are drawn in.
Rows jobRowsOf(const Subject& subject, const GridContent& content, std::size_t most) {
    const auto& running = subject.snapshot().running;
    const bool outlined = content.nodes.graded;
    if (running.size() > most)
        return {{RowKey::Jobs,
                 qText(counted(running.size(), "job")) + (outlined ? ", outlined" : " running")}};
    std::map<JobId, LegendRow> byJob;
    for (std::size_t index = 0; index < running.size(); ++index)
        byJob.emplace(running[index].job,
                      LegendRow{outlined ? RowKey::Ghost : RowKey::Unit,
                                "Job " + jobCaption(subject, running[index].job) + " · " +
                                    shapeCaption(subject.machine(), *running[index].placement),
                                content.jobLooks[index].colour});
    Rows rows;
    rows.reserve(byJob.size());
    for (const auto& [job, row] : byJob)
        rows.push_back(row);
    return rows;
}

/// A row for each straight leg, by the numbers that its hops have in the picture.
void addRouteRows(const std::vector<Hop>& route, Rows& rows) {
    constexpr int kMostLegs = 8;
    rows.push_back({RowKey::Note, "Route: " + qText(counted(route.size(), "hop"))});
    for (int from = 0, legs = 0; from < std::ssize(route) && legs < kMostLegs; ++legs) {
        int to = from + 1;
        while (to < std::ssize(route) && hopLabel(route[to]) == hopLabel(route[from]))
            ++to;
        rows.push_back({RowKey::Line,
                        (to == from + 1 ? QString("Hop %1").arg(to)
                                        : QString("Hops %1–%2").arg(from + 1).arg(to)) +
                            ": " + hopLabel(route[from]),
                        axisColour(route[from].axis)});
        from = to;
    }
}

void addAxisRows(const GridContent& content, const GridScene& scene, Rows& rows) {
    const Grid& grid = scene.layout.grid();
    const bool coloured = scene.linked && !content.nodes.graded && content.route.empty();
    QStringList wrapping;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        if (grid.wraps(axis)) wrapping << QString(axisName(axis));
        if (coloured && grid.side(axis) > 1)
            rows.push_back(
                {RowKey::Line,
                 QString(axisName(axis)) + (grid.wraps(axis) ? " links: rings" : " links"),
                 axisColour(axis)});
    }
    if (!coloured && !wrapping.empty())
        rows.push_back({RowKey::Note, wrapping.size() == grid.axes()
                                          ? "Every axis wraps round"
                                          : "Wraps round: " + wrapping.join(", ")});
}

} // namespace

std::vector<LegendRow> gridLegendOf(const Subject& subject, const SceneOptions& options,
                                    const GridContent& content, const GridScene& scene) {
    Rows rows = legendOf(subject, options);
    const Rows scale = scaleRowsOf(content);
    const RunningJob* selected = subject.selectedJob();
    const QString selectedName =
        selected ? "Job " + jobCaption(subject, selected->job) + " · " : "";
    std::erase_if(rows, [&](const LegendRow& row) {
        return row.key == RowKey::Jobs || (row.key == RowKey::SmallUnit && !scale.empty()) ||
               (selected && row.text.startsWith(selectedName));
    });
    for (LegendRow& row : rows)
        for (const Ghost& ghost : subject.marks().ghosts)
            if (ghost.kind == Ghost::Kind::Spare && ghost.owner && row.text == qText(ghost.label))
                row = {RowKey::Striped, row.text, jobColour(subject.snapshot(), *ghost.owner)};

    if (!content.sums && !subject.hasHeat()) {
        const bool roomy = legendRoom(scene.view().size()).left() > 0 && content.route.empty();
        Rows jobs = jobRowsOf(subject, content, roomy ? 6 : 1);
        if (selected && (options.isolate || jobs.front().key == RowKey::Jobs))
            jobs = {{content.nodes.graded ? RowKey::Ghost : RowKey::Unit,
                     selectedName + shapeCaption(subject.machine(), *selected->placement),
                     jobColour(subject.snapshot(), selected->job)}};
        rows.insert(rows.begin() + 1, jobs.begin(), jobs.end());
    }
    rows.insert(rows.begin() + 1, scale.begin(), scale.end());

    if (!content.route.empty())
        addRouteRows(content.route, rows);
    else if (subject.secondNode())
        rows.push_back({RowKey::Note, "No route: a node is cut off"});
    if (content.bottleneck)
        rows.push_back({RowKey::Line, "Job's bottleneck", colours().bottleneck});
    if (content.pages && !content.sums)
        rows.push_back({RowKey::Note, "A page has " + unitsCaption(subject.machine(),
                                                                   subject.machine().unitCount() /
                                                                       content.pages->count())});
    if (content.paging && !content.sums && hasRoomForPages(scene, *content.pages))
        rows.push_back({RowKey::Note, "Arrows: the page order"});
    addAxisRows(content, scene, rows);
    return rows;
}

} // namespace toroscope
