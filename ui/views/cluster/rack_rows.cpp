#include "ui/views/cluster/rack_rows.h"

#include "ui/views/picture/magnification.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace toroscope {
namespace {

/// One way to stand the racks. Widths are in nodes, and the rest in pixels.
struct RowTrial {
    int depth = 1; ///< nodes in a rack's column
    double spacing = 0;
    std::vector<double> starts; ///< the width of all racks before each, then of all
    std::vector<int> rowOf;
    double widest = 0;
    std::uint64_t levelsBeside = 0; ///< a bit for each
    RackRows room;
    double header = 0;
    QSizeF node;
    double score = -1;

    int rows() const { return rowOf.back() + 1; }
    double widthOf(int first, int last) const { return starts[last + 1] - starts[first]; }
    double besideWidth() const { return std::popcount(levelsBeside) * room.column; }
    double rowHeight() const {
        return room.gap + room.levels * room.band + header + depth * node.height();
    }
};

class RowPlanner {
public:
    RowPlanner(const ClusterLayout& layout, const RackRules& rules)
        : m_groups(layout.groups), m_size(layout.size), m_rules(rules),
          m_aspect(rules.arePlanes          ? 1
                   : rules.slotsPerNode > 1 ? 3
                                            : 2.5),
          m_reachOn(m_groups.size()) {
        std::iota(m_reachOn.begin(), m_reachOn.end(), 0);
        m_reachBack = m_reachOn;
        for (const RackSpan& span : rules.spans) {
            m_reachOn[span.first] = std::max(m_reachOn[span.first], span.last);
            m_reachBack[span.last] = std::min(m_reachBack[span.last], span.first);
        }
    }

    RowTrial best() const {
        int tallest = 1;
        for (const HostGroup& group : m_groups)
            tallest = std::max<int>(tallest,
                                    m_rules.arePlanes ? group.sides[1] : std::ssize(group.hosts));
        RowTrial chosen;
        for (int columns = 1; columns <= (m_rules.arePlanes ? 1 : tallest);
             columns += 1 + columns / 8) {
            RowTrial trial = racksOfDepth((tallest + columns - 1) / columns, columns);
            const double total = trial.starts.back();
            const double likely =
                std::sqrt(total * (trial.depth + 2) * m_size.width() / m_size.height() / m_aspect);
            const auto tryRowsOf = [&](double width) {
                breakIntoRows(trial, width);
                measure(trial);
                // A single column reads as a rack, and a job in it as one bar.
                if (columns == 1) trial.score *= 1.3;
                if (trial.score > chosen.score) chosen = trial;
            };
            tryRowsOf(total + 1);
            for (int step = 16; step >= -16; --step)
                tryRowsOf(likely * std::pow(1.05, step));
        }
        return chosen;
    }

    int columnsOf(const HostGroup& group, int depth) const {
        if (m_rules.arePlanes) return group.sides[0];
        return std::max((static_cast<int>(group.hosts.size()) + depth - 1) / depth, 1);
    }

private:
    RowTrial racksOfDepth(int depth, int columns) const {
        RowTrial trial;
        trial.depth = depth;
        trial.spacing = m_rules.arePlanes ? 0.4 + depth / 8.0 : columns > 1 ? 0.4 : 0.22;
        trial.starts = {0};
        for (const HostGroup& group : m_groups)
            trial.starts.push_back(trial.starts.back() + columnsOf(group, depth) + trial.spacing);
        trial.rowOf.resize(m_groups.size());
        return trial;
    }

    /// A span that is wider than a row has rows of its own.
    void breakIntoRows(RowTrial& trial, double width) const {
        trial.widest = 0;
        for (int rack = 0, first = 0, row = 0; rack < std::ssize(m_groups); ++rack) {
            if (rack > 0 && (trial.widthOf(first, m_reachOn[rack]) > width ||
                             trial.widthOf(m_reachBack[rack - 1], rack - 1) > width)) {
                first = rack;
                ++row;
            }
            trial.rowOf[rack] = row;
            trial.widest = std::max(trial.widest, trial.widthOf(first, rack));
        }
    }

    void measure(RowTrial& trial) const {
        RackRows& room = trial.room;
        room.levels = 0;
        trial.levelsBeside = 0;
        for (const RackSpan& span : m_rules.spans) {
            if (m_rules.isTree && trial.rowOf[span.first] != trial.rowOf[span.last])
                trial.levelsBeside |= std::uint64_t{1} << span.level;
            else
                room.levels = std::max(room.levels, span.level);
        }
        const double letters = letteringScale() * std::max(1.0, m_size.height() / 700);
        const double height = m_size.height() / trial.rows();
        const bool isOneTree = m_rules.isTree && trial.rows() == 1;
        const auto [tallestBand, share] = isOneTree           ? std::pair(90.0, 0.42)
                                          : m_rules.isTree    ? std::pair(40.0, 0.3)
                                          : m_rules.arePlanes ? std::pair(18.0, 0.24)
                                                              : std::pair(18.0, 0.17);
        room.band = std::min(tallestBand * letters, share * height / std::max(room.levels, 1));
        room.gap = std::min(14 * letters, height * 0.08);
        room.column = std::min(78 * letters, m_size.width() * 0.3 /
                                                 std::max(std::popcount(trial.levelsBeside), 1));
        trial.header = m_groups.front().name.isEmpty()
                           ? 0
                           : std::min(24 * letters, height * (m_rules.isTree ? 0.11 : 0.2));

        const double largest = (m_rules.slotsPerNode > 1 ? 84 : 60) * letters;
        double across = (m_size.width() - trial.besideWidth()) / trial.widest;
        double down = (height - room.gap - room.levels * room.band - trial.header) / trial.depth;
        down = std::min({down, largest, across * (m_rules.arePlanes ? 1 : 2.5)});
        across = std::min({across, largest * m_aspect, down * (m_rules.arePlanes ? 1 : 9)});
        trial.node = {across, down};
        trial.score = std::pow(std::min(across / m_aspect, down), 0.7) *
                      std::pow(std::max(across / m_aspect, down), 0.3);
        // Low rows leave no room for names and switches.
        if (trial.header > 0) trial.score *= std::min(1.0, height / (m_rules.isTree ? 80 : 56));
        // A tree is plainest with all its leaves in a line.
        if (isOneTree && across >= 9) trial.score *= 3;
    }

    const std::vector<HostGroup>& m_groups;
    QSizeF m_size;
    const RackRules& m_rules;
    double m_aspect; ///< of a node, at best
    // By rack: the far end of the largest span that begins there, and of that which ends there.
    std::vector<int> m_reachOn;
    std::vector<int> m_reachBack;
};

/// From a list to columns, each filled from the top.
void stackInColumns(HostGroup& group, int columns) {
    const auto count = static_cast<int>(group.hosts.size());
    const int rows = std::max((count + columns - 1) / columns, 1);
    std::vector<int> cells(static_cast<std::size_t>(columns) * rows, NodeTorus::kNoHost);
    for (int index = 0; index < count; ++index)
        cells[index / rows + columns * (index % rows)] = group.hosts[index];
    group.hosts = std::move(cells);
    group.sides = {columns, rows, 1};
}

} // namespace

RackRows standInRows(ClusterLayout& layout, const RackRules& rules) {
    const RowPlanner planner(layout, rules);
    const RowTrial plan = planner.best();
    const auto [across, down] = std::pair(plan.node.width(), plan.node.height());
    RackRows rows = plan.room;
    rows.left = (layout.size.width() + plan.besideWidth() - plan.widest * across) / 2;
    const double top = (layout.size.height() - plan.rows() * plan.rowHeight()) / 2;
    for (int row = 0; row < plan.rows(); ++row)
        rows.tops.push_back(top + row * plan.rowHeight() + rows.gap * 0.7 +
                            rows.levels * rows.band);
    for (int level = 0; level < 64; ++level)
        if ((plan.levelsBeside >> level & 1U) != 0) rows.levelsBeside.push_back(level);

    const double rim = std::min({plan.spacing * across * 0.24, rows.gap * 0.3, 4.0});
    for (int rack = 0, first = 0; rack < std::ssize(layout.groups); ++rack) {
        HostGroup& group = layout.groups[rack];
        if (!rules.arePlanes) stackInColumns(group, planner.columnsOf(group, plan.depth));
        group.row = plan.rowOf[rack];
        if (group.row != plan.rowOf[first]) first = rack;
        const double left =
            rows.left + (plan.starts[rack] - plan.starts[first] + plan.spacing / 2) * across;
        group.box = {left, rows.tops[group.row] + plan.header, group.sides[0] * across,
                     group.sides[1] * down};
        group.cabinet = group.box + QMarginsF(rim, rim, rim, rim);
        // A short block stands in a rack of full height.
        if (!rules.isTree && !rules.arePlanes) group.cabinet.setHeight(plan.depth * down + 2 * rim);
        group.header = {group.cabinet.left(), rows.tops[group.row], group.cabinet.width(),
                        std::max(plan.header - rim, 0.0)};
    }
    layout.pitch = std::min(across, down);
    return rows;
}

} // namespace toroscope
