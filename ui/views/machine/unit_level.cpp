#include "ui/views/machine/unit_level.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/board.h"
#include "ui/views/machine/outages.h"
#include "ui/views/machine/overview.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

// In the scene's lengths.
constexpr double kSwitchDistance = 1.55;
constexpr double kUnitSwitchRadius = 0.58;
constexpr double kCableLength = 0.62;

/// In degrees, anticlockwise from the right: where the switch of each axis stands.
constexpr std::array kSwitchBearings{215.0, 325.0, 90.0};

QPointF towards(double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {std::cos(angle), std::sin(angle)};
}

/// One of the unit's switches.
class UnitSwitch {
public:
    UnitSwitch(const Board& board, PartId unit, int axis, bool labelled)
        : m_board(board), m_subject(board.subject), m_lines(*m_subject.machine().lines()),
          m_id(m_lines.lineThrough(unit, axis)),
          m_position(m_subject.machine().coordinatesOf(unit)[axis]),
          m_held(m_subject.connectionsOn(m_id)), m_bearing(kSwitchBearings[axis]),
          m_centre(towards(m_bearing) * kSwitchDistance), m_labelled(labelled),
          m_links(line().linksAt(m_position)) {
        // A crossbar's switch has a dozen, of which few are in use.
        if (std::ssize(m_links) > kLinkPorts)
            std::erase_if(m_links, [this](int link) {
                return !m_subject.holderOf(m_lines.linkPart(m_id, link));
            });
    }

    void draw() const {
        m_board.drawSwitch(m_centre, kUnitSwitchRadius, m_id.axis);
        for (const Port::Kind face : {Port::Kind::MinusFace, Port::Kind::PlusFace})
            drawLead({face});
        for (int seat = 0; seat < seats(); ++seat) {
            if (seat < std::ssize(m_links))
                drawCable(m_links[seat], bearingOfSeat(seat));
            else
                m_board.drawPort(onRim(bearingOfSeat(seat)), nullptr);
        }
        int turn = 0;
        for (const auto& [connection, job] : m_held) {
            if (connection.position != m_position) continue;
            const QPointF from = onRim(bearingOf(connection.from));
            const QPointF to = onRim(bearingOf(connection.to));
            const Curve curve{
                {from, from + (m_centre - from) * 0.6, to + (m_centre - to) * 0.6, to}};
            m_board.drawWire(m_board.trace(curve), m_subject.snapshot().find(job), turn++);
        }
        const double side = m_id.axis == 0 ? -118 : 118;
        label(m_centre + towards(m_bearing + side) * (kUnitSwitchRadius + 0.27) +
                  QPointF(m_id.axis == 1 ? 0.12 : -0.15, 0),
              0, QString(axisName(m_id.axis)) + " switch", axisColour(m_id.axis), true);
    }

private:
    const Line& line() const { return m_lines.line(m_id.axis); }
    int seats() const { return std::max(kLinkPorts, static_cast<int>(m_links.size())); }
    double bearingOfSeat(int seat) const { return m_bearing + 69 - 138.0 * seat / (seats() - 1); }
    QPointF onRim(double bearing) const { return m_centre + towards(bearing) * kUnitSwitchRadius; }

    double bearingOf(Port port) const {
        if (port.kind == Port::Kind::Link)
            return bearingOfSeat(
                static_cast<int>(std::ranges::find(m_links, port.link) - m_links.begin()));
        return m_bearing + (port.kind == Port::Kind::MinusFace ? 157 : -157);
    }

    void drawLead(Port face) const {
        const RunningJob* user = userOf(m_subject, m_held, m_position, face);
        const QPointF port = onRim(bearingOf(face));
        const QPointF inward = towards(m_bearing) * (kUnitSwitchRadius - kSwitchDistance);
        const bool minus = face.kind == Port::Kind::MinusFace;
        m_board.drawPort(port, user);
        m_board.drawWire({m_board.at(port), m_board.at(port + inward)}, user);
        label(port + inward * 0.25 + towards(m_bearing + (minus ? 90 : -90)) * 0.14, 0,
              minus ? "−" : "+", colours().ink, true);
    }

    void drawCable(int link, double bearing) const {
        const PartId part = m_lines.linkPart(m_id, link);
        const PartId far = m_lines.unitOn(m_id, line().links[link].otherEnd(m_position));
        const QPointF port = onRim(bearing);
        const QPointF way = towards(bearing);
        const QPointF end = port + way * kCableLength;
        m_board.drawPort(port, m_subject.holderOf(part));
        drawLink(m_board.scene, m_subject, part, {m_board.at(port), m_board.at(end)},
                 linkPen(m_subject, part, m_board.wire));
        m_board.drawUnit(far, m_board.at(end), 0.1 * std::sqrt(dot(m_board.up, m_board.up)));
        // Above or below, where the picture has most room.
        const double side = way.y() > -0.2 ? 1 : -1;
        const QPointF beyond = end + QPointF(way.x() * 0.12, side * 0.15);
        const double first = side > 0 ? -1.9 : 0.8;
        label(beyond, first, "to " + qText(m_subject.machine().partName(far)), colours().ink, true);
        const QString holder = holderText(m_subject, part);
        label(beyond, first + 1.15, m_subject.holderOf(part) ? "link: " + holder : holder + " link",
              m_subject.isDown(part) ? colours().failure : colours().mutedInk, false);
    }

    void label(QPointF point, double linesDown, const QString& text, const QColor& colour,
               bool bold) const {
        Scene& scene = m_board.scene;
        // No larger than the room between two cables.
        const double line =
            std::clamp(scene.camera.scale * 0.12, 8.0, std::max(8.0, scene.textSize() * 1.2));
        const double size = line * (bold ? 1.1 : 0.95);
        if (m_labelled)
            scene.labels.push_back({m_board.pixelAt(point) + QPointF(0, linesDown * line), text,
                                    size, colour, bold, scene.camera.scale * 0.86});
    }

    const Board& m_board;
    const Subject& m_subject;
    const Lines& m_lines;
    LineId m_id;
    int m_position;
    std::vector<HeldConnection> m_held;
    double m_bearing;
    QPointF m_centre;
    bool m_labelled;
    std::vector<int> m_links;
};

} // namespace

std::vector<Vec3> unitLevelExtent(const Lattice& lattice, PartId unit) {
    const Camera camera = usualCamera();
    const Vec3 centre = lattice.centreOf(unit);
    return {centre + camera.right * 2.6 + camera.up * 2.9,
            centre - camera.right * 2.6 - camera.up * 2.35};
}

void drawUnitLevel(Scene& scene, const Subject& subject, const Viewing& viewing) {
    using Key = LegendRow::Key;
    const PartId unit = viewing.unit;
    const double open = eased(viewing.opening.openness);
    const double apart = eased(viewing.opening.openness, 0.4, 1);
    const Camera usual = usualCamera();
    const Vec3 centre = scene.lattice.centreOf(unit);
    const Board board{scene,
                      subject,
                      centre,
                      usual.right * apart,
                      usual.up * apart,
                      std::clamp(scene.camera.scale / 16, 2.0, 12.0) * apart};
    constexpr double kHalf = 0.34;
    board.drawUnit(unit, centre, std::lerp(0.45, kHalf, open));
    for (int axis = 0; axis < kAxes && apart > 0; ++axis)
        UnitSwitch(board, unit, axis, apart == 1).draw();
    drawBackdrop(scene, subject,
                 (subject.selectedJob() ? kGlassPresence : 1) * (1 - eased(open, 0, 0.6)),
                 [=](PartId other) { return other == unit; });

    const Machine& machine = subject.machine();
    const Vec3 face = centre + Vec3::along(1, kHalf * scene.camera.facing(1));
    if (open == 1)
        scene.labels.push_back({scene.camera.project(face), qText(machine.partName(unit)),
                                std::clamp(scene.camera.scale * 0.135, 8.0, 40.0),
                                textColourOn(unitColour(subject, unit))});
    scene.heading = QString("%1 (%2) and its three switches")
                        .arg(partCaption(machine, unit), holderText(subject, unit));
    scene.legend = {{Key::None, qText(machine.caption())},
                    {Key::Ring, "Switch, with its ports", colours().mutedInk},
                    {Key::Jobs, "Held by a job"},
                    {Key::Line, "Free link", colours().freeLink},
                    {Key::Note, "Click a small unit to go there. A port with no cable is spare"}};
    if (machine.lines()->cabling() == Cabling::Crossbar)
        scene.legend.push_back({Key::Note, "A crossbar's free links are left out"});
}

} // namespace toroscope
