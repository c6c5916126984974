#include "ui/views/grid/grid_content.h"

#include "core/analysis/explain/contention.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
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
    for (PartId part = subject.machine().unitCount(); part < std::ssize(subject.heat()->levels);
         ++part) {
        if (severityOf(subject.heatOf(part)) < 0.5 || !subject.has(part)) continue;
        if (links.size() == kMost) return {};
        links.push_back(part);
    }
    return links;
}

std::vector<int> pagesHeldBy(const RunningJob* job, const PageMap& pages) {
    std::vector<int> held;
    for (int page = 0; job && page < pages.count(); ++page)
        if (job->placement->parts.contains(pages.cornerOf(page))) held.push_back(page);
    return held;
}

} // namespace

GridContent::GridContent(const Subject& subject, const SceneOptions& options,
                         const GridOptions& gridOptions, const GridLayout& layout,
                         std::shared_ptr<const PageMap> pageMap, std::optional<PagingStep> step)
    : loads(loadsIfShown(subject, gridOptions)),
      nodes(looksOf(subject, options, loads ? &*loads : nullptr)), jobs(layout.grid().nodeCount()),
      pages(std::move(pageMap)), paging(std::move(step)) {
    const Snapshot& snapshot = subject.snapshot();
    if (layout.projection().kind == Projection::Kind::Collapsed)
        sums.emplace(subject, options, loads ? &*loads : nullptr, layout);
    if (subject.hasHeat()) weakLinks = weakLinksOf(subject);
    for (const RunningJob& job : snapshot.running) {
        NodeLook& look = jobLooks.emplace_back(jobLook(subject, options, job));
        // Under a map only its outline is left, which must not fade.
        if (nodes.graded) look.colour = jobColour(snapshot, job.job).rgb();
        if (look.size == 0) continue;
        for (const PartList::Word& word : job.placement->parts.words())
            for (const int bit : SetBits(word.bits))
                jobs[word.index * 64 + bit] = static_cast<int>(jobLooks.size());
    }
    if (paging) heldPages = pagesHeldBy(snapshot.find(paging->job), *pages);

    if (const auto from = subject.selectedUnit(), to = subject.secondNode(); from && to)
        route = snapshot.traffic->routes->between(*from, *to).value_or(route);
    const RunningJob* job = subject.selectedJob();
    // Halfway through its allocation, a job sends nothing.
    const auto contention = job && !paging ? contentionOf(snapshot, job->job) : std::nullopt;
    if (contention && contention->bottleneck)
        bottleneck = layout.grid().hopOf(*contention->bottleneck);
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
