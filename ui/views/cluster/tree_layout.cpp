#include "ui/views/cluster/tree_layout.h"

#include "ui/views/cluster/rack_rows.h"
#include "ui/views/picture/magnification.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

namespace toroscope {
namespace {

/// Numbers the leaves depth first, so that those of one switch stand together, and gives every
/// switch the span of its leaves.
std::vector<RackSpan> spansOfSwitches(const std::vector<TreeSwitch>& switches) {
    std::vector<RackSpan> spans(switches.size(), {-1, -1, 0});
    int leaves = 0;
    const auto visit = [&](const auto& self, int index) -> void {
        if (spans[index].first >= 0) return;
        RackSpan span{static_cast<int>(switches.size()), -1, switches[index].level};
        for (const int child : switches[index].children) {
            self(self, child);
            span.first = std::min(span.first, spans[child].first);
            span.last = std::max(span.last, spans[child].last);
        }
        if (span.level == 0) span.first = span.last = leaves++;
        spans[index] = span;
    };
    std::vector<int> downwards(switches.size());
    std::iota(downwards.begin(), downwards.end(), 0);
    std::ranges::stable_sort(downwards, std::greater(),
                             [&](int index) { return switches[index].level; });
    for (const int index : downwards)
        visit(visit, index);
    return spans;
}

/// A switch's stretch of a line that it shares with others.
struct SwitchBerth {
    int index;
    double from;
    double to;
};

/// Those with one stretch share it out, and any that still overlap move apart.
void shareOutLine(std::vector<SwitchBerth>& berths, double longest) {
    const auto stretchOf = [](const SwitchBerth& berth) { return std::pair(berth.from, berth.to); };
    std::ranges::stable_sort(berths, {}, stretchOf);
    const double begin = berths.front().from;
    const double end = std::ranges::max(berths, {}, &SwitchBerth::to).to;
    longest = std::min(longest, (end - begin) / std::ssize(berths));
    for (auto first = berths.begin(); first != berths.end();) {
        const auto [from, to] = stretchOf(*first);
        const auto last =
            std::ranges::upper_bound(first, berths.end(), std::pair(from, to), {}, stretchOf);
        const double each = (to - from) / (last - first);
        for (int place = 0; first != last; ++first, ++place) {
            first->from = from + (place + 0.5) * each - std::min(each, longest) / 2;
            first->to = first->from + std::min(each, longest);
        }
    }
    std::ranges::stable_sort(berths, {}, &SwitchBerth::from);
    double edge = begin;
    for (SwitchBerth& berth : berths) {
        const double push = std::max(edge - berth.from, 0.0);
        berth.from += push;
        edge = berth.to += push;
    }
    edge = end;
    for (SwitchBerth& berth : std::views::reverse(berths)) {
        const double push = std::max(berth.to - edge, 0.0);
        berth.to -= push;
        edge = berth.from -= push;
    }
}

void placeSwitches(ClusterLayout& layout, const std::vector<RackSpan>& spans,
                   const RackRows& rows) {
    constexpr int kBeside = -1;
    const double letters = letteringScale() * std::max(1.0, layout.size.height() / 700);
    const auto inletOf = [&](int row) {
        return QPointF(rows.left, rows.tops[row] - rows.levels * rows.band - rows.gap * 0.4);
    };
    layout.switches.resize(spans.size());
    std::map<std::pair<int, int>, std::vector<SwitchBerth>> lines; // by row and level
    for (int index = 0; index < std::ssize(spans); ++index) {
        const HostGroup& first = layout.groups[spans[index].first];
        const HostGroup& last = layout.groups[spans[index].last];
        layout.switches[index] = {first.header, first.row != last.row, inletOf(first.row)};
        if (first.row != last.row)
            lines[{kBeside, spans[index].level}].push_back(
                {index, inletOf(first.row).y(), inletOf(last.row).y()});
        else if (spans[index].level > 0)
            lines[{first.row, spans[index].level}].push_back(
                {index, first.cabinet.left(), last.cabinet.right()});
    }
    for (auto& [line, berths] : lines) {
        const auto [row, level] = line;
        shareOutLine(berths, (row == kBeside ? 28 : 116) * letters);
        const auto column = std::ranges::find(rows.levelsBeside, level) - rows.levelsBeside.begin();
        const double height =
            std::clamp(rows.band * 0.4, std::min(13.0, rows.band * 0.55), 24 * letters);
        for (const auto& [index, from, to] : berths) {
            const double rim = (to - from) * 0.09;
            layout.switches[index].box =
                row == kBeside ? QRectF(rows.left - (column + 1) * rows.column, from + rim,
                                        rows.column * 0.62, to - from - 2 * rim)
                               : QRectF(from + rim, rows.tops[row] - level * rows.band,
                                        to - from - 2 * rim, height);
        }
    }
}

} // namespace

void layOutTree(ClusterLayout& layout, const Cluster& cluster, int slotsPerNode) {
    const std::vector<RackSpan> spans = spansOfSwitches(cluster.switches);
    RackRules rules{.slotsPerNode = slotsPerNode, .isTree = true};
    layout.groups.resize(std::ranges::count(spans, 0, &RackSpan::level));
    // A node on several leaves stands under the first, where the allocator counts it.
    std::vector<bool> seated(cluster.hosts.size());
    for (std::size_t index = 0; index < spans.size(); ++index) {
        const TreeSwitch& each = cluster.switches[index];
        const QString name = QString::fromStdString(each.name);
        if (each.level >= std::ssize(layout.switchNames)) layout.switchNames.resize(each.level + 1);
        layout.switchNames[each.level].add(name);
        if (each.level > 0) {
            rules.spans.push_back(spans[index]);
            continue;
        }
        HostGroup& group = layout.groups[spans[index].first];
        group.name = name;
        for (const int host : each.hosts.ids()) {
            if (!seated[host]) group.hosts.push_back(host);
            seated[host] = true;
        }
    }
    placeSwitches(layout, spans, standInRows(layout, rules));
}

QPolygonF courseOfCable(const SwitchPlace& parent, const SwitchPlace& child) {
    const QPointF top(child.box.center().x(), child.box.top());
    if (!parent.isBesideRows) return {QPointF(parent.box.center().x(), parent.box.bottom()), top};
    const QPointF side(parent.box.right(), parent.box.center().y());
    if (child.isBesideRows) return {side, QPointF(child.box.left(), child.box.center().y())};
    return {side, child.inlet, QPointF(top.x(), child.inlet.y()), top};
}

} // namespace toroscope
