#include "ui/panels/walk_picture.h"

#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/panels/loose_units.h"
#include "ui/widgets/html.h"

#include <algorithm>
#include <ranges>

namespace toroscope {
namespace {

QString pseudoCodeHtml(std::span<const std::string_view> code, int current) {
    QString text = "<table width='100%' cellspacing='0' cellpadding='1'>";
    const QString marked = " bgcolor='" + colours().marker.name() + "' style='font-weight:bold'";
    for (int line = 0; line < std::ssize(code); ++line) {
        const auto indent = code[line].find_first_not_of(' ');
        text += QString("<tr%1><td width='12'>%2</td><td style='padding-left:%3px'>%4</td></tr>")
                    .arg(line == current ? marked : "", line == current ? "▶" : "",
                         QString::number(5 * indent), htmlText(code[line]));
    }
    return text + "</table>";
}

QString walkListHtml(const WalkList& list) {
    QStringList items;
    for (const WalkList::Item& item : list.first)
        items << html::link(QString("part:%1").arg(item.node), htmlText(item.label));
    if (list.length > items.size()) items << "…";
    return html::paragraph(
        "<b>" + htmlText(list.title) + "</b> " +
        html::muted(list.length == 0 ? "is empty" : qText(withCommas(list.length))) +
        (items.empty() ? "" : "<br>" + items.join(" &nbsp;")));
}

QString taskListHtml(const JobWalk& walk, std::size_t step) {
    constexpr std::size_t kTasksShown = 12;
    const std::vector<Task> tasks = walk.tasksAt(step);
    std::vector<html::Row> rows;
    // This job's row is the last, and the one that changes.
    for (const Task& task : tasks | std::views::reverse | std::views::take(kTasksShown))
        rows.push_back({{html::jobLabel(*walk.setup->workload, walk.colours, task.job),
                         htmlText(task.holding)}});
    if (tasks.size() > kTasksShown)
        rows.push_back({{QString("and %1 more").arg(tasks.size() - kTasksShown), ""}});
    return html::paragraph("<b>Task list</b> " + html::muted(tasks.empty()
                                                                 ? "is empty"
                                                                 : QString::number(tasks.size()))) +
           html::table(rows, "A running job, and what the allocator has given it.");
}

} // namespace

QString walkHtml(const JobWalk& walk, std::size_t step, const WalkFrame& frame) {
    QString text = pseudoCodeHtml(walk.walk.code(), frame.line) +
                   html::paragraph(html::muted(QString("Step %1 of %2: ")
                                                   .arg(qText(withCommas(step + 1)),
                                                        qText(withCommas(walk.walk.size())))) +
                                   htmlText(frame.sentence)) +
                   html::paragraph("<b>Available " + qText(pluralOf(walk.walk.grain())) + "</b> " +
                                   qText(withCommas(frame.available)));
    for (const WalkList& list : frame.lists)
        text += walkListHtml(list);
    return walk.step.placement ? text + taskListHtml(walk, step) : text;
}

std::optional<PagingStep> pagingStepOf(const JobWalk& walk, std::size_t step,
                                       const WalkFrame& frame) {
    if (walk.walk.grain() != "page" || !walk.step.placement) return std::nullopt;
    const int pageBits =
        walk.setup->allocatorContext.pageSize * walk.setup->machine->grid()->axes();
    PagingStep paging{.setup = walk.setup,
                      .job = walk.step.job,
                      .index = static_cast<int>(step),
                      .releases = walk.isRelease(),
                      .jobPages = walk.step.placement->unitCount >> pageBits,
                      .listLength = frame.lists.front().length,
                      .moved = frame.focus};
    for (const WalkList::Item& page : frame.lists.front().first)
        paging.list.push_back(page.node);
    return paging;
}

Marks walkMarks(const JobWalk& walk, std::size_t step, const WalkFrame& frame) {
    Marks marks;
    if (const auto paging = pagingStepOf(walk, step, frame)) {
        const Grid& grid = *walk.setup->machine->grid();
        const Dims page(grid.axes(), 1 << walk.setup->allocatorContext.pageSize);
        if (const auto next = paging->next())
            marks.ghosts.push_back({Ghost::Kind::Candidate, placementOfUnits(grid.box(*next, page)),
                                    "Next: page " + frame.lists.front().first.front().label,
                                    walk.step.job});
        return marks;
    }
    if (!frame.best.empty())
        marks.ghosts.push_back({Ghost::Kind::Alternative,
                                placementOfUnits({frame.best.begin(), frame.best.end()}),
                                "Best so far"});
    Placement inHand = placementOfUnits({frame.inHand.begin(), frame.inHand.end()});
    if (!marks.ghosts.empty()) {
        inHand.parts = inHand.parts.without(marks.ghosts.front().placement.parts);
        inHand.unitCount = inHand.parts.count();
    }
    if (inHand.unitCount > 0) {
        const bool moved = std::ranges::find(frame.moved, frame.inHand.back()) != frame.moved.end();
        marks.ghosts.push_back({moved ? Ghost::Kind::Chosen : Ghost::Kind::Candidate,
                                std::move(inHand),
                                !moved             ? "Being looked at"
                                : walk.isRelease() ? "Given back"
                                                   : "Just taken",
                                walk.step.job});
    }
    if (frame.focus && frame.inHand.size() != 1 && walk.setup->machine->grid())
        marks.ghosts.push_back(
            {Ghost::Kind::Alternative, placementOfUnits({*frame.focus}), "Centre or corner"});
    return marks;
}

SnapshotPtr walkBackdrop(const Snapshot& shown, const JobWalk& walk, const WalkFrame& frame) {
    Placement held = placementOfUnits({frame.moved.begin(), frame.moved.end()});
    const PartList& whole = walk.step.placement->parts;
    if (walk.isRelease()) {
        PartSet givenBack = shown.machine().noParts();
        givenBack.add(held.parts);
        held = {givenBack.missing(whole), walk.step.placement->unitCount - held.unitCount};
    }
    // A job's shape and links come with the last of its units, and go with them.
    if (held.unitCount == walk.step.placement->unitCount) held = *walk.step.placement;
    if (held.unitCount == 0) held = {};
    auto backdrop = std::make_shared<Snapshot>(shown);
    backdrop->available.add(whole);
    backdrop->available.remove(held.parts);
    backdrop->available.remove(shown.down);
    std::erase_if(backdrop->running,
                  [&](const RunningJob& job) { return job.job == walk.step.job; });
    if (held.unitCount > 0)
        backdrop->running.push_back({walk.step.job, shown.time, shown.time, shown.time,
                                     std::make_shared<const Placement>(std::move(held))});
    return backdrop;
}

} // namespace toroscope
