#include "ui/views/line/switch_text.h"

#include "core/machine/switched/switches.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/html.h"

namespace toroscope {
namespace {

QString portText(const Line& line, const Port& port) {
    if (port.kind == Port::Kind::Link) return qText(linkName(line.links[port.link]));
    return port.kind == Port::Kind::PlusFace ? "+ face" : "− face";
}

} // namespace

QString switchesHtml(const Snapshot& snapshot, PartId unit, std::optional<PartId> /*secondNode*/) {
    const Machine& machine = snapshot.machine();
    if (!machine.isUnit(unit)) return {};
    std::vector<html::Row> rows;
    for (int axis = 0; axis < kAxes; ++axis) {
        const LineId line = machine.lines()->lineThrough(unit, axis);
        const int position = machine.coordinatesOf(unit)[axis];
        QStringList joins;
        for (const RunningJob& job : snapshot.running) {
            for (const Connection& each : connectionsOn(machine, *job.placement, line)) {
                if (each.position != position) continue;
                joins << portText(machine.lines()->line(axis), each.from) + " ↔ " +
                             portText(machine.lines()->line(axis), each.to) + " " +
                             html::jobLink(snapshot, job.job);
            }
        }
        rows.push_back(
            {{"Switch " + qText(switchName(line, position)),
              joins.empty() ? "idle" : joins.join("<br>")},
             "The ports that this switch joins, and for which job. A face is one of the unit's."});
    }
    return html::table(rows);
}

} // namespace toroscope
