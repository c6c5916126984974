#include "ui/views/line/line_painting.h"

#include "ui/model/palette.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/signs.h"
#include "ui/views/picture/telling_line.h"

#include <QPainter>

#include <algorithm>

namespace toroscope {
namespace {

class LinePainting {
public:
    LinePainting(QPainter& painter, const LineLayout& layout, const Subject& subject,
                 const LineAccents& accents)
        : m_painter(painter), m_layout(layout), m_subject(subject), m_machine(subject.machine()),
          m_line(subject.selectedLine()), m_cabling(m_machine.lines()->line(m_line.axis)),
          m_held(subject.connectionsOn(m_line)), m_hovered(accents.hovered),
          m_doomed(accents.doomed), m_boldLinks(accents.cabling), m_zoom(layout.zoom()) {
        const RunningJob* selected = subject.selectedJob();
        if (selected && runsThrough(m_line, *selected->placement)) m_emphasised = selected->job;
        for (const Ghost& ghost : subject.marks().ghosts)
            if (runsThrough(m_line, ghost.placement)) m_ghosts.push_back(&ghost);
    }

    void paint() {
        paintLinks(false);
        paintLinks(true);
        for (int position = 0; position < m_cabling.length; ++position) {
            paintSwitchBody(position);
            paintLeads(position);
            paintUnit(position);
        }
        for (const auto& [connection, job] : m_held)
            wire(m_layout.connectionPath(connection), penOf(job));
        for (std::size_t index = 0; index < m_ghosts.size(); ++index)
            paintGhost(*m_ghosts[index], static_cast<int>(index));
        for (int link = 0; link < std::ssize(m_cabling.links); ++link)
            paintLinkTrouble(link);
        for (int position = 0; position < m_cabling.length; ++position)
            paintPorts(position);
        paintSigns();
    }

private:
    /// How far a job fades to make way for the selected one, or for a ghost.
    double palenessOf(JobId job) const {
        if (job == m_emphasised || m_subject.isBlockingJob(m_subject.snapshot().find(job)))
            return 0;
        return m_emphasised || !m_ghosts.empty() ? 0.55 : 0;
    }

    QPen solidPen(const QColor& colour, double width) const {
        return {colour, std::max(1.0, width * m_zoom) * colours().lineWeight, Qt::SolidLine,
                Qt::FlatCap};
    }

    /// On a heat map, colour is for the heat alone.
    QPen penOf(JobId job) const {
        if (m_subject.hasHeat()) return solidPen(colours().freeLink, job == m_emphasised ? 3 : 1.6);
        return solidPen(mixed(wireColour(jobColour(m_subject.snapshot(), job)),
                              colours().background, palenessOf(job)),
                        job == m_emphasised ? 3.6 : 2.6);
    }

    QPen linkPen(PartId link) const {
        if (m_subject.hasHeat() && m_subject.heatOf(link) != Impact::Level::Harmless)
            return solidPen(heatColour(m_subject.heatOf(link)),
                            2.2 + 2 * severityOf(m_subject.heatOf(link)));
        if (const RunningJob* holder = m_subject.holderOf(link)) return penOf(holder->job);
        if (m_boldLinks) return solidPen(colours().mutedInk, 1.8);
        return solidPen(m_cabling.ideal ? colours().rule : colours().freeLink, 1);
    }

    QColor unitFill(PartId unit) const {
        if (m_subject.isDown(unit)) return mixed(colours().failure, colours().paper, 0.86);
        if (m_subject.hasHeat()) return heatColour(m_subject.heatOf(unit));
        const RunningJob* holder = m_subject.holderOf(unit);
        if (!holder) return colours().floor;
        return mixed(jobColour(m_subject.snapshot(), holder->job), colours().background,
                     m_subject.isBlockingJob(holder) ? 0.5 : palenessOf(holder->job));
    }

    /// Edged in white, so that two that cross do not seem to join.
    void wire(const QPainterPath& path, const QPen& pen) {
        m_painter.strokePath(
            path, QPen(colours().paper, pen.widthF() + 2.4 * m_zoom, Qt::SolidLine, Qt::FlatCap));
        m_painter.strokePath(path, pen);
    }

    const HeldConnection* userOf(int position, Port port) const {
        const auto user = std::ranges::find_if(m_held, [&](const HeldConnection& each) {
            return each.connection.position == position &&
                   (each.connection.from == port || each.connection.to == port);
        });
        return user == m_held.end() ? nullptr : &*user;
    }

    bool isConnected(const Connection& connection) const {
        const HeldConnection* user = userOf(connection.position, connection.from);
        return user && user == userOf(connection.position, connection.to);
    }

    void paintLinks(bool held) {
        for (int link = 0; link < std::ssize(m_cabling.links); ++link) {
            const PartId part = m_machine.lines()->linkPart(m_line, link);
            const RunningJob* holder = m_subject.holderOf(part);
            if ((holder != nullptr) != held || m_subject.isDown(part)) continue;
            const QPainterPath path = m_layout.linkPath(link);
            const QPen pen = linkPen(part);
            if (part == m_subject.selectedPart() || (part == m_hovered && !m_doomed)) {
                const double edge = part == m_subject.selectedPart() ? 3.6 : 2;
                wire(path,
                     solidPen(colours().ink, pen.widthF() / m_zoom / colours().lineWeight + edge));
                m_painter.strokePath(path, pen);
            } else if (holder || m_boldLinks) {
                wire(path, pen);
            } else {
                m_painter.strokePath(path, pen);
            }
        }
    }

    /// A link that is down, or would be at a click.
    void paintLinkTrouble(int link) {
        const PartId part = m_machine.lines()->linkPart(m_line, link);
        const bool pointedAt = part == m_hovered || part == m_subject.selectedPart();
        if (!m_subject.isDown(part) && !(m_doomed && part == m_hovered)) return;
        const QPainterPath path = m_layout.linkPath(link);
        if (pointedAt)
            m_painter.strokePath(
                path, solidPen(m_subject.isDown(part) ? colours().ink : colours().failure,
                               4.6 + 3 / m_zoom));
        paintDoomedOutline(m_painter, path, 2.2 * m_zoom);
    }

    void paintSwitchBody(int position) {
        const auto passing = std::ranges::find_if(m_held, [&](const HeldConnection& each) {
            return each.connection.position == position && each.connection.passesThrough();
        });
        // A switch that is passed through takes on the colour of the job that passes.
        if (passing == m_held.end() || m_subject.hasHeat()) {
            m_painter.setBrush(mixed(colours().floor, colours().rule, 0.3));
            m_painter.setPen(Qt::NoPen);
        } else {
            const QColor colour = mixed(jobColour(m_subject.snapshot(), passing->job),
                                        colours().paper, palenessOf(passing->job));
            m_painter.setBrush(mixed(colour, colours().paper, 0.68));
            m_painter.setPen(solidPen(colour, 1));
        }
        m_painter.drawEllipse(m_layout.switchCentre(position), m_layout.switchRadius(),
                              m_layout.switchRadius());
    }

    void paintLeads(int position) {
        for (const Port::Kind face : {Port::Kind::MinusFace, Port::Kind::PlusFace}) {
            const HeldConnection* user = userOf(position, {face});
            m_painter.strokePath(m_layout.leadPath(position, face),
                                 user ? penOf(user->job) : solidPen(colours().rule, 1));
        }
    }

    void paintUnit(int position) {
        const PartId unit = m_machine.lines()->unitOn(m_line, position);
        const RunningJob* holder = m_subject.holderOf(unit);
        const QRectF box = m_layout.unitBox(position);
        const bool blocking = m_subject.isBlockingJob(holder);
        const QColor fill = unitFill(unit);
        const bool down = m_subject.isDown(unit);
        const bool selected = unit == m_subject.selectedPart();
        if (selected || unit == m_hovered)
            m_painter.setPen(solidPen(colours().ink, selected ? 2.2 : 1.2));
        else if (m_subject.healthOf(unit) != Health::Working)
            m_painter.setPen(solidPen(colours().failure, 1.8));
        else
            m_painter.setPen(solidPen(holder ? fill.darker(112) : colours().rule, 1));
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(box, 3 * m_zoom, 3 * m_zoom);
        if (m_doomed && unit == m_hovered) {
            QPainterPath outline;
            outline.addRoundedRect(box, 3 * m_zoom, 3 * m_zoom);
            paintDoomedOutline(m_painter, outline, 2.2 * m_zoom);
        }
        if (blocking) {
            // Stripes at the ends only, clear of the writing.
            const QRectF end(box.topLeft(), QSizeF(box.width() * 0.2, box.height()));
            paintBlockerStripes(m_painter, end);
            paintBlockerStripes(m_painter, end.translated(box.width() - end.width(), 0));
        }

        QColor ink = holder || m_subject.hasHeat() ? textColourOn(fill) : colours().mutedInk;
        if (down) ink = mixed(colours().failure, colours().cutOff, 0.6);
        const QPointF upper = box.center() - QPointF(0, 6 * m_zoom);
        m_painter.setFont(sizedFont(m_painter.font(), 12 * m_zoom, true));
        paintCentredText(m_painter, upper, QString::number(position), ink);
        m_painter.setFont(sizedFont(m_painter.font(), 10 * m_zoom));
        if (!blocking) {
            paintCentredText(m_painter, upper - QPointF(21 * m_zoom, 0), "−", ink);
            paintCentredText(m_painter, upper + QPointF(21 * m_zoom, 0), "+", ink);
        }
        const QString idle = down ? "down" : "free";
        paintCentredText(m_painter, box.center() + QPointF(0, 6.5 * m_zoom),
                         holder ? fittedName(holder->job, box.width() - 4 * m_zoom) : idle, ink);
    }

    QString fittedName(JobId job, double width) const {
        const QFontMetricsF metrics(m_painter.font());
        const QString name = jobCaption(m_subject, job);
        if (metrics.horizontalAdvance("job " + name) <= width) return "job " + name;
        return metrics.elidedText(name, Qt::ElideRight, width);
    }

    /// Several ghosts on one wire take turns with their dashes.
    void paintGhost(const Ghost& ghost, int index) {
        QPen pen = solidPen(ghostColour(ghost.kind), 2.2);
        const bool former = ghost.kind == Ghost::Kind::Former;
        pen.setDashPattern({2.2, m_ghosts.size() > 1 ? 2.8 : 1.5});
        pen.setDashOffset(index * 2.5);
        const auto dash = [&](const QPainterPath& path) { m_painter.strokePath(path, pen); };

        const double inset = 2.5 * std::min(index, 2) * m_zoom;
        for (const int position : ghost.placement.order[m_line.axis]) {
            if (m_subject.isRegained(ghost, m_machine.lines()->unitOn(m_line, position))) continue;
            QPainterPath outline;
            outline.addRoundedRect(
                m_layout.unitBox(position).adjusted(inset, inset, -inset, -inset), 3 * m_zoom,
                3 * m_zoom);
            m_painter.fillPath(outline, seeThrough(pen.color(), 0.12));
            m_painter.strokePath(outline, solidPen(pen.color(), 1.6));
        }
        if (ghost.kind == Ghost::Kind::FreeBox) return;
        for (int link = 0; link < std::ssize(m_cabling.links); ++link)
            if (const PartId part = m_machine.lines()->linkPart(m_line, link);
                ghost.placement.parts.contains(part) && !m_subject.isRegained(ghost, part))
                dash(m_layout.linkPath(link));
        for (const Connection& each : connectionsOn(m_machine, ghost.placement, m_line)) {
            if (!former || !isConnected(each)) dash(m_layout.connectionPath(each));
            for (const Port& port : {each.from, each.to})
                if (port.kind != Port::Kind::Link && !(former && userOf(each.position, port)))
                    dash(m_layout.leadPath(each.position, port.kind));
        }
    }

    void paintPorts(int position) {
        const LinePlan& plan = m_layout.plan();
        const auto& ports = plan.portsOf(position);
        const double radius = (ports.size() > 2 + kLinkPorts ? 2 : 3.3) * m_zoom;
        for (const Port& port : ports) {
            const HeldConnection* user = userOf(position, port);
            const QColor colour = user ? penOf(user->job).color() : colours().mutedInk;
            m_painter.setPen(solidPen(colour, 1));
            m_painter.setBrush(user ? colour : colours().paper);
            m_painter.drawEllipse(m_layout.pixelOf(plan.portAt(position, port)), radius, radius);
        }
        m_painter.setPen(solidPen(colours().freeLink, 1));
        m_painter.setBrush(colours().floor);
        for (const QPointF spare : plan.sparePortsOf(position))
            m_painter.drawEllipse(m_layout.pixelOf(spare), radius * 0.8, radius * 0.8);
    }

    void paintSigns() {
        const double radius = 8 * m_zoom;
        for (int link = 0; link < std::ssize(m_cabling.links); ++link)
            paintSign(m_machine.lines()->linkPart(m_line, link), m_layout.linkPoint(link, 0.5),
                      radius);
        for (int position = 0; position < m_cabling.length; ++position)
            paintSign(m_machine.lines()->unitOn(m_line, position),
                      m_layout.unitBox(position).topRight() + QPointF(-radius, radius / 2), radius);
    }

    void paintSign(PartId part, QPointF centre, double radius) {
        const Health health = m_subject.healthOf(part);
        if (health == Health::Down)
            paintFailureSign(m_painter, centre, radius * 0.85);
        else if (health == Health::Draining)
            paintDrainSign(m_painter, centre, radius * 0.85);
        else if (m_subject.isBlockingPart(part))
            paintBlockerSign(m_painter, centre, radius);
    }

    QPainter& m_painter;
    const LineLayout& m_layout;
    const Subject& m_subject;
    const Machine& m_machine;
    LineId m_line;
    const Line& m_cabling;
    std::vector<HeldConnection> m_held;
    std::optional<PartId> m_hovered;
    bool m_doomed;
    bool m_boldLinks;
    double m_zoom;
    std::optional<JobId> m_emphasised;
    std::vector<const Ghost*> m_ghosts;
};

} // namespace

void paintLine(QPainter& painter, const LineLayout& layout, const Subject& subject,
               const LineAccents& accents) {
    LinePainting(painter, layout, subject, accents).paint();
}

} // namespace toroscope
