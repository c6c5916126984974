#include "ui/views/cluster/cluster_layout.h"

#include "core/base/text.h"
#include "core/machine/slurm/cluster_machine.h"
#include "ui/views/cluster/rack_rows.h"
#include "ui/views/cluster/tree_layout.h"
#include "ui/views/picture/magnification.h"

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toroscope {
namespace {

void addBracket(ClusterLayout& layout, const RackRows& rows, const RackSpan& span,
                const QString& text) {
    for (int first = span.first, last = first; first <= span.last; first = ++last) {
        const HostGroup& left = layout.groups[first];
        while (last < span.last && layout.groups[last + 1].row == left.row)
            ++last;
        layout.brackets.push_back(
            {{left.cabinet.left(), rows.tops[left.row] - span.level * rows.band,
              layout.groups[last].cabinet.right() - left.cabinet.left(), rows.band},
             text,
             first == span.first,
             last == span.last});
    }
}

void layOutBlocks(ClusterLayout& layout, const Cluster& cluster, int slotsPerNode) {
    for (const NodeBlock& block : cluster.blocks)
        layout.groups.push_back(
            {.name = QString::fromStdString(block.name), .hosts = block.hosts.ids()});
    const auto count = static_cast<int>(cluster.blocks.size());
    RackRules rules{.slotsPerNode = slotsPerNode};
    std::vector<QString> texts;
    QStringList sizes;
    for (const int level : cluster.blockLevels) {
        if (level == 0) continue;
        const std::int64_t run = std::int64_t{1} << level;
        sizes << QString::fromStdString(withCommas(cluster.baseBlockSize * run));
        for (std::int64_t first = 0; first < count; first += run) {
            rules.spans.push_back({static_cast<int>(first),
                                   static_cast<int>(std::min<std::int64_t>(first + run, count)) - 1,
                                   static_cast<int>(sizes.size())});
            texts.push_back("block of " + sizes.back());
        }
        // Any larger level is the whole machine again.
        if (run >= count) break;
    }
    layout.bracketsMeaning = "Brackets: blocks of " + sizes.join(" and ") + " nodes";
    const RackRows rows = standInRows(layout, rules);
    for (std::size_t index = 0; index < texts.size(); ++index)
        addBracket(layout, rows, rules.spans[index], texts[index]);
}

void layOutPlanes(ClusterLayout& layout, const Cluster& cluster) {
    RackRules rules{.arePlanes = true};
    layout.bracketsMeaning = "Each bracket has the planes of one torus";
    for (const NodeTorus& torus : cluster.tori) {
        const auto first = static_cast<int>(layout.groups.size());
        rules.spans.push_back({first, first + torus.dims[2] - 1, 1});
        for (int z = 0; z < torus.dims[2]; ++z) {
            HostGroup plane{QString("z = %1").arg(z), {torus.dims[0], torus.dims[1], 1}};
            // As seen from above, y runs up the picture.
            for (int y = torus.dims[1] - 1; y >= 0; --y)
                for (int x = 0; x < torus.dims[0]; ++x)
                    plane.hosts.push_back(torus.cells[torus.cellAt({x, y, z})]);
            layout.groups.push_back(std::move(plane));
        }
    }
    const RackRows rows = standInRows(layout, rules);
    for (std::size_t index = 0; index < cluster.tori.size(); ++index)
        addBracket(layout, rows, rules.spans[index],
                   QString::fromStdString(cluster.tori[index].name));
}

/// Gives each group an equal tile, nearly square. `header` is kept free at its top.
void tileGroups(ClusterLayout& layout, double header) {
    const auto count = static_cast<int>(layout.groups.size());
    const auto tileOf = [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        return QSizeF(layout.size.width() / columns, layout.size.height() / rows);
    };
    const auto sideOf = [&](int columns) {
        return std::min(tileOf(columns).width(), tileOf(columns).height());
    };
    int columns = 1;
    for (int tried = 2; tried <= count; ++tried)
        if (sideOf(tried) > sideOf(columns)) columns = tried;
    const double side = sideOf(columns);
    const QSizeF tile = tileOf(columns).boundedTo({side * 1.4, side * 1.15});
    const int rows = (count + columns - 1) / columns;
    const QPointF corner((layout.size.width() - columns * tile.width()) / 2,
                         (layout.size.height() - rows * tile.height()) / 2);
    int most = 1;
    for (int index = 0; index < count; ++index) {
        HostGroup& group = layout.groups[index];
        group.row = index / columns;
        group.cabinet = {
            corner + QPointF(index % columns * tile.width(), group.row * tile.height()), tile};
        group.header = {group.cabinet.topLeft(), QSizeF(tile.width(), std::min(header, side / 6))};
        group.box = group.cabinet.adjusted(0, group.header.height(), 0, 0);
        most = std::max(most, std::ranges::max(group.sides));
    }
    layout.pitch = side / (layout.form == ClusterLayout::Form::Rings ? 3 + most / 3.0 : 1.6 * most);
}

void layOutGroups(ClusterLayout& layout, const Machine& machine, bool inLayers) {
    const Cluster& cluster = topologyOf(machine);
    const int slotsPerNode = machine.unitsPerHost();
    if (!cluster.switches.empty()) return layOutTree(layout, cluster, slotsPerNode);
    if (!cluster.blocks.empty()) return layOutBlocks(layout, cluster, slotsPerNode);
    if (!cluster.tori.empty() && inLayers) return layOutPlanes(layout, cluster);
    for (const NodeTorus& torus : cluster.tori)
        layout.groups.push_back({QString::fromStdString(torus.name), torus.dims, torus.cells});
    for (const NodeRing& ring : cluster.rings)
        layout.groups.push_back({QString::fromStdString(ring.name),
                                 {static_cast<int>(ring.hosts.size()), 1, 1},
                                 ring.hosts});
    if (!layout.groups.empty()) {
        layout.form = cluster.tori.empty() ? ClusterLayout::Form::Rings : ClusterLayout::Form::Tori;
        return tileGroups(layout, cluster.tori.empty() ? 0 : 24 * letteringScale());
    }
    std::vector<int>& all = layout.groups.emplace_back().hosts;
    all.resize(machine.hostCount());
    std::iota(all.begin(), all.end(), 0);
    standInRows(layout, {.slotsPerNode = slotsPerNode});
}

} // namespace

const Cluster& topologyOf(const Machine& machine) {
    static const Cluster kNoTopology;
    const auto* cluster = dynamic_cast<const ClusterMachine*>(&machine);
    return cluster != nullptr ? cluster->cluster() : kNoTopology;
}

void NameSet::add(const QString& name) {
    if (longest == 0) {
        first = name;
        stem = name.size();
    }
    longest = std::max(longest, name.size());
    stem = std::min<qsizetype>(stem, std::ranges::mismatch(std::as_const(first), name).in2 -
                                         name.begin());
    // Of a long run of digits, such as a serial number's, the last few will do.
    const auto isDigitAt = [&](qsizetype at) { return at >= 0 && first.at(at).isDigit(); };
    qsizetype digits = 0;
    while (isDigitAt(stem - 1 - digits))
        ++digits;
    if (digits <= 4) stem -= digits;
}

ClusterLayout layOutCluster(const Machine& machine, QSizeF size, bool inLayers) {
    ClusterLayout layout;
    layout.size = size;
    layOutGroups(layout, machine, inLayers);
    layout.seats.resize(machine.hostCount());
    for (int index = 0; index < std::ssize(layout.groups); ++index) {
        const HostGroup& group = layout.groups[index];
        layout.groupNames.add(group.name);
        for (int cell = 0; cell < std::ssize(group.hosts); ++cell)
            if (group.hosts[cell] != NodeTorus::kNoHost)
                layout.seats[group.hosts[cell]] = {index, cell};
    }
    for (int host = 0; host < machine.hostCount(); ++host)
        layout.hostNames.add(QString::fromUtf8(machine.siteNameOf(host)));
    return layout;
}

} // namespace toroscope
