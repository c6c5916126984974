#include "ui/views/cluster/cluster_text.h"

#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/switch_tree.h"
#include "ui/model/qt_text.h"
#include "ui/views/cluster/cluster_layout.h"
#include "ui/views/picture/captions.h"
#include "ui/widgets/html.h"

#include <algorithm>
#include <map>

namespace toroscope {
namespace {

constexpr std::size_t kMostListedParts = 12;

/// "3 of 18 nodes free"
QString freeShareText(const Snapshot& snapshot, const PartList& units) {
    return QString("%1 of %2 free")
        .arg(qText(withCommas(units.count() - snapshot.available.missing(units).count())),
             unitsCaption(snapshot.machine(), units.count()));
}

PartList unitsBelowSwitch(const ClusterMachine& machine, int index) {
    return machine.unitsOfHosts(hostsUnderSwitch(machine.cluster(), index));
}

/// Its block, leaf, ring or torus; null on a flat machine.
const PartGroup* groupOfUnit(const Machine& machine, PartId unit) {
    if (machine.groups().empty()) return nullptr;
    return &machine.groups()[asCluster(machine).groupOfHost(unit / machine.unitsPerHost())];
}

QString titleOfGroup(const PartGroup& group) {
    const QString noun = qText(group.noun);
    return noun.left(1).toUpper() + noun.mid(1) + ' ' + qText(group.name);
}

/// Empty unless the host is in a torus or a ring.
QString positionText(const Cluster& cluster, int host) {
    for (const NodeTorus& torus : cluster.tori) {
        const auto cell = std::ranges::find(torus.cells, host);
        if (cell == torus.cells.end()) continue;
        const Xyz at = torus.positionOf(static_cast<int>(cell - torus.cells.begin()));
        return QString("At x = %1, y = %2, z = %3").arg(at[0]).arg(at[1]).arg(at[2]);
    }
    for (const NodeRing& ring : cluster.rings)
        if (const auto place = std::ranges::find(ring.hosts, host); place != ring.hosts.end())
            return QString("Node %1 of %2 round the ring")
                .arg(place - ring.hosts.begin() + 1)
                .arg(ring.hosts.size());
    return {};
}

/// The jobs that hold any of the units, with how many.
QString holdersHtml(const Snapshot& snapshot, const PartList& units) {
    std::map<JobId, int> held;
    for (const RunningJob& job : snapshot.running)
        if (job.placement->parts.intersects(units))
            held[job.job] = units.count() - units.without(job.placement->parts).count();
    std::vector<html::Row> rows;
    for (const auto& [job, count] : held)
        if (rows.size() < kMostListedParts)
            rows.push_back(
                {{html::jobLink(snapshot, job), unitsCaption(snapshot.machine(), count)}});
    if (held.size() > rows.size())
        rows.push_back({{QString("and %1 more").arg(held.size() - rows.size()), ""}});
    return html::table(rows, "A job that runs here, and how much it holds here.");
}

QString switchListHtml(const Snapshot& snapshot, const QString& title,
                       std::span<const int> listed) {
    if (listed.empty()) return {};
    const ClusterMachine& machine = asCluster(snapshot.machine());
    std::vector<html::Row> rows;
    for (const int index : listed.first(std::min(listed.size(), kMostListedParts))) {
        const PartId part = machine.partOfSwitch(index);
        rows.push_back({{html::partLink(part, htmlText(machine.partName(part))),
                         snapshot.down.contains(part)
                             ? "down"
                             : freeShareText(snapshot, unitsBelowSwitch(machine, index))}});
    }
    if (listed.size() > rows.size())
        rows.push_back({{QString("and %1 more").arg(listed.size() - rows.size()), ""}});
    return html::heading(title) + html::table(rows, "A switch, and what is free below it.");
}

QString treeSwitchHtml(const Snapshot& snapshot, PartId part) {
    const ClusterMachine& machine = asCluster(snapshot.machine());
    const int index = machine.switchOfPart(part);
    const TreeSwitch& own = machine.cluster().switches[index];
    const PartList units = unitsBelowSwitch(machine, index);
    QString text = html::paragraph(
        (own.level == 0 ? QString("A leaf")
                        : QString(own.parents.empty() ? "A top switch, %1 above the leaves"
                                                      : "%1 above the leaves")
                              .arg(qText(countedAs(own.level, "level")))) +
        ". Below it: " + freeShareText(snapshot, units) + '.');
    if (own.level == 0 && !units.empty())
        text += html::paragraph(htmlText(slotsText(machine, units.ids()))) +
                holdersHtml(snapshot, units);
    return text + switchListHtml(snapshot, "Cabled up to", own.parents) +
           switchListHtml(snapshot, "Cabled down to", own.children);
}

} // namespace

QString clusterPartHtml(const Snapshot& snapshot, PartId part,
                        std::optional<PartId> /*secondNode*/) {
    const Machine& machine = snapshot.machine();
    if (!machine.isUnit(part)) return treeSwitchHtml(snapshot, part);
    const Cluster& cluster = topologyOf(machine);
    const int host = part / machine.unitsPerHost();
    QString text;
    if (hasSlots(machine))
        text += html::paragraph("Node " + htmlText(machine.siteNameOf(host)) + ": " +
                                freeShareText(snapshot, machine.unitsOfHost(host))) +
                holdersHtml(snapshot, machine.unitsOfHost(host));
    if (!cluster.switches.empty())
        return text +
               switchListHtml(snapshot, "Switches above it", switchesOverHost(cluster, host));
    if (const PartGroup* group = groupOfUnit(machine, part))
        text += html::paragraph(titleOfGroup(*group).toHtmlEscaped() + ": " +
                                freeShareText(snapshot, group->parts));
    if (const QString position = positionText(cluster, host); !position.isEmpty())
        text += html::paragraph(position);
    return text;
}

QString clusterHoverDetail(const Snapshot& snapshot, PartId part) {
    const Machine& machine = snapshot.machine();
    if (!machine.isUnit(part)) {
        const ClusterMachine& cluster = asCluster(machine);
        return "\nBelow it: " +
               freeShareText(snapshot, unitsBelowSwitch(cluster, cluster.switchOfPart(part)));
    }
    const int host = part / machine.unitsPerHost();
    QString text;
    if (hasSlots(machine))
        text += "\nIts node: " + freeShareText(snapshot, machine.unitsOfHost(host));
    if (const PartGroup* group = groupOfUnit(machine, part))
        text += '\n' + titleOfGroup(*group) + ": " + freeShareText(snapshot, group->parts);
    const QString position = positionText(topologyOf(machine), host);
    return position.isEmpty() ? text : text + '\n' + position;
}

std::vector<LegendRow> clusterLegendOf(const Subject& subject, const SceneOptions& options,
                                       std::span<const LegendRow> notes) {
    const Snapshot& snapshot = subject.snapshot();
    const Machine& machine = subject.machine();
    std::vector<LegendRow> rows = legendOf(subject, options);
    for (LegendRow& row : rows) {
        if (row.key == LegendRow::Key::Jobs)
            row.text = qText(countedAs(std::ssize(snapshot.running), "running job"));
        if (row.key == LegendRow::Key::SmallUnit)
            row.text = "Free: " + unitsCaption(machine, machine.unitsIn(snapshot.available));
    }
    if (const RunningJob* job = subject.selectedJob();
        job && !subject.hasHeat() && !machine.groups().empty())
        rows[1].text += ", spans " + qText(countedAs(machine.spanOf(*job->placement),
                                                     machine.groups().front().noun));
    rows.insert(rows.end(), notes.begin(), notes.end());
    return rows;
}

} // namespace toroscope
