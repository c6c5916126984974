#include "ui/views/picture/captions.h"

#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"

#include <QLocale>

namespace toroscope {
namespace {

QString passingCaptions(const Subject& subject, PartId unit) {
    const Dims coordinates = subject.machine().coordinatesOf(unit);
    QString text;
    for (int axis = 0; axis < kAxes; ++axis) {
        const LineId line = subject.machine().lines()->lineThrough(unit, axis);
        for (const auto& [connection, job] : subject.connectionsOn(line))
            if (connection.position == coordinates[axis] && connection.passesThrough())
                text += "\nJob " + jobCaption(subject, job) + " passes through switch " +
                        QString::fromStdString(switchName(line, connection.position));
    }
    return text;
}

QString outageCaption(const Subject& subject, PartId part) {
    const Snapshot& snapshot = subject.snapshot();
    const Time end = snapshot.outages.at(part);
    return (subject.isDown(part) ? "Down " : "Draining, then down ") +
           QString::fromStdString(end == kNever ? "for good"
                                                : "until " + clockText(*snapshot.setup, end));
}

} // namespace

QString unitsCaption(int count) {
    return QLocale(QLocale::English).toString(count) + (count == 1 ? " unit" : " units");
}

QString unitsCaption(const Machine& machine, int count) {
    return QLocale(QLocale::English).toString(count) + ' ' + qText(machine.unitNoun()) +
           (count == 1 ? "" : "s");
}

QString shapeCaption(const Machine& machine, const Placement& placement) {
    if (!machine.wiresJobs() && placement.box[0] == 0)
        return unitsCaption(machine, placement.unitCount);
    return qText(dimsText(placement.sides(), "×") + " " +
                 std::string(topologyName(placement.topology)) +
                 (placement.topology == Topology::Twisted ? " torus" : ""));
}

QString jobCaption(const Subject& subject, JobId job) {
    return QString::fromStdString(subject.snapshot().workload()[job].name).simplified();
}

QString partCaption(const Machine& machine, PartId part) {
    const QString phrase = qText(partPhrase(machine, part));
    return phrase.left(1).toUpper() + phrase.mid(1);
}

QString hoverCaption(const Subject& subject, PartId part) {
    QString text = partCaption(subject.machine(), part);
    if (const std::string_view host = hostOf(*subject.snapshot().setup, part);
        !host.empty() && !namesItsHosts(subject.machine()))
        text += " · " + qText(host);
    if (const RunningJob* holder = subject.holderOf(part))
        text += "\nJob " + jobCaption(subject, holder->job) + " · " +
                shapeCaption(subject.machine(), *holder->placement);
    else if (subject.isCutOff(part))
        text += "\nCut off by failed " + qText(linksWord(subject.machine()));
    else if (!subject.isDown(part) && !isSharedPart(subject.machine(), part))
        text += "\nFree";
    if (subject.healthOf(part) != Health::Working)
        text += "\n" + outageCaption(subject, part);
    else if (subject.hasHeat())
        text += "\nIf lost: " + subject.heat()->captionOf(subject.heatOf(part)).toLower();
    if (subject.machine().lines() && subject.machine().isUnit(part))
        text += passingCaptions(subject, part);
    for (const Ghost& ghost : subject.marks().ghosts)
        if (!ghost.label.empty() && ghost.placement.parts.contains(part))
            text += "\n" + QString::fromStdString(ghost.label).simplified();
    if (subject.isBlockingPart(part)) text += "\nIn the way";
    return text;
}

} // namespace toroscope
