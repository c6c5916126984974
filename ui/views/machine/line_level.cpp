#include "ui/views/machine/line_level.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/axes.h"
#include "ui/views/machine/board.h"
#include "ui/views/machine/outages.h"
#include "ui/views/machine/overview.h"
#include "ui/views/machine/solids.h"
#include "ui/views/picture/captions.h"

#include <algorithm>

namespace toroscope {
namespace {

// In pitches of the line.
constexpr double kSwitchRadius = 0.29;
constexpr double kUnitDrop = 0.86;
constexpr double kLineUnitHalf = 0.2;
constexpr double kLineHeight = 2.45;

class LineLevel {
public:
    LineLevel(Scene& scene, const Subject& subject, const Viewing& viewing, const Camera& home)
        : m_scene(scene), m_subject(subject), m_lines(*subject.machine().lines()),
          m_id(subject.selectedLine()), m_line(m_lines.line(m_id.axis)),
          m_held(subject.connectionsOn(m_id)), m_open(eased(viewing.opening.openness)),
          m_pitch(std::min((scene.viewport.width() - 24) / m_line.length,
                           isAlone()
                               ? std::max(scene.viewport.height() - 14 * scene.textSize(), 60.0) /
                                     kLineHeight
                               : scene.viewport.height() * kLineShare / 3.3)),
          m_plan(m_line, viewing.ringBlend, {1, kSwitchRadius, 1.25}), m_board(boardFor(home)) {}

    void draw() {
        for (int position = 0; position < m_line.length; ++position)
            drawPosition(position);
        for (int link = 0; link < std::ssize(m_line.links); ++link) {
            const PartId part = m_lines.linkPart(m_id, link);
            Pen pen = linkPen(m_subject, part, m_board.wire);
            pen.lift = m_subject.holderOf(part) ? 4 + link % 5 : 0;
            drawLink(m_scene, m_subject, part, m_board.trace(m_plan.link(link)), pen);
        }
        drawConnections();
        drawMachine();
        describe();
    }

private:
    PartId unitAt(int position) const { return m_lines.unitOn(m_id, position); }

    bool isAlone() const { return m_subject.machine().unitCount() == m_line.length; }

    Board boardFor(const Camera& home) const {
        const Lattice& lattice = m_scene.lattice;
        Vec3 inside = lattice.centreOf(unitAt(0));
        inside[m_id.axis] = lattice.start(m_id.axis);
        const double bottom = isAlone() ? (m_scene.viewport.height() + m_pitch * kLineHeight) / 2
                                        : m_scene.viewport.height() * kLineShare;
        const QPointF first((m_scene.viewport.width() - m_pitch * (m_line.length - 1)) / 2,
                            bottom - m_pitch * kUnitDrop - m_pitch * 0.32 - m_scene.textSize() * 4);
        // It comes out in front of the machine.
        const Vec3 outside = home.pointAt(first) + home.toward * 8;
        const double length = m_pitch / home.scale;
        return {
            m_scene,
            m_subject,
            between(inside, outside, m_open),
            between(Vec3::along(m_id.axis, lattice.pitch(m_id.axis)), home.right * length, m_open),
            home.up * (length * m_open),
            std::clamp(m_pitch / 20 * m_scene.camera.scale / home.scale, 2.0, 9.0) * m_open *
                m_open};
    }

    QPointF unitPlace(int position) const {
        return m_plan.switchAt(position) - QPointF(0, kUnitDrop);
    }

    void drawPosition(int position) {
        const double length = std::sqrt(dot(m_board.right, m_board.right));
        const PartId unit = unitAt(position);
        m_board.drawUnit(unit, m_board.at(unitPlace(position)),
                         std::lerp(0.45, kLineUnitHalf * length, m_open));
        m_board.drawSwitch(m_plan.switchAt(position), kSwitchRadius, m_id.axis);
        for (const QPointF spare : m_plan.sparePortsOf(position))
            m_board.drawPort(spare, nullptr);
        for (const Port port : m_plan.portsOf(position)) {
            const QPointF at = m_plan.portAt(position, port);
            const RunningJob* user = userOf(m_subject, m_held, position, port);
            m_board.drawPort(at, user);
            if (port.kind == Port::Kind::Link) continue;
            const bool plus = port.kind == Port::Kind::PlusFace;
            m_board.drawWire({m_board.at(at), m_board.at({at.x(), -kUnitDrop})}, user);
            label(at + QPointF(plus ? 0.13 : -0.13, -0.18), 0, plus ? "+" : "−", colours().ink,
                  true);
        }
        const QPointF below = unitPlace(position) - QPointF(0, kLineUnitHalf * 1.55);
        label(below, 0.8, unitLabel(m_subject.machine(), unit), colours().ink, true);
        label(below, 2.0, holderText(m_subject, unit), colours().mutedInk, false);
    }

    void label(QPointF point, double linesDown, const QString& text, const QColor& colour,
               bool bold) {
        if (m_open < 1) return;
        const double size = m_scene.textSize();
        const QPointF at = m_board.pixelAt(point) + QPointF(0, linesDown * size);
        const double widest = QLineF(m_board.pixelAt({}), m_board.pixelAt({0.95, 0})).length();
        m_scene.labels.push_back({at, text, size, colour, bold, widest});
        m_scene.cover.reserve(at - QPointF(size * 2, 0), at + QPointF(size * 2, 0));
    }

    void drawConnections() {
        std::array<int, kMaxSide> turns{};
        bool named = false;
        for (const auto& [connection, job] : m_held) {
            const Curve curve = m_plan.connection(connection);
            m_board.drawWire(m_board.trace(curve), m_subject.snapshot().find(job),
                             turns[connection.position]++);
            if (connection.passesThrough() && m_open == 1 && !std::exchange(named, true))
                m_scene.callouts.push_back({"Job " + jobCaption(m_subject, job) + " passes through",
                                            wireColour(jobColour(m_subject.snapshot(), job)),
                                            {{m_board.pixelAt(curve.at(0.5))}}});
        }
    }

    /// The machine, with the line's own units left solid where it came from.
    void drawMachine() {
        if (isAlone()) return;
        Solids solids(m_scene, m_scene.lattice);
        for (int position = 0; position < m_line.length; ++position)
            solids.add({unitAt(position)}, jobLook(unitColour(m_subject, unitAt(position))));
        solids.draw(SolidLook::Pass::Solid);
        // A pale beam from the line's place to its picture.
        std::array<Vec3, 4> beam;
        for (const int end : {0, 1}) {
            const int slot = end * (m_line.length - 1);
            const int position = m_scene.lattice.ringBlend() > 0.5 ? m_line.ring[slot] : slot;
            beam[end] = m_scene.lattice.centreOf(unitAt(position));
            beam[3 - end] = m_board.at(unitPlace(position) - QPointF(0, kLineUnitHalf * 1.55)) -
                            m_scene.camera.up * (m_scene.textSize() * 3 / m_scene.camera.scale);
        }
        const QRgb strong = seeThrough(axisColour(m_id.axis), 0.2 * eased(m_open, 0.8, 1)).rgba();
        const QRgb faint = seeThrough(axisColour(m_id.axis), 0.02 * m_open).rgba();
        m_scene.sketch(Layer::Over).quad(beam, {strong, strong, faint, faint});
        drawBackdrop(
            m_scene, m_subject,
            std::lerp(m_subject.selectedJob() ? kGlassPresence : 1, kGlassPresence, m_open),
            [&](PartId unit) { return m_lines.lineThrough(unit, m_id.axis) == m_id; });
        if (m_open == 1) addMachineRulers(m_scene);
    }

    void describe() {
        using Key = LegendRow::Key;
        m_scene.heading =
            QString("Line %1: each unit has one switch on it").arg(qText(lineName(m_id)));
        m_scene.legend = {{Key::None, qText(m_subject.machine().caption())},
                          {Key::Ring, "Switch, with its ports", axisColour(m_id.axis)},
                          {Key::Jobs, "Held by a job"},
                          {Key::Line, "Free link", colours().freeLink}};
        if (m_open == 1) nameOutages(m_scene, m_subject);
    }

    Scene& m_scene;
    const Subject& m_subject;
    const Lines& m_lines;
    LineId m_id;
    const Line& m_line;
    std::vector<HeldConnection> m_held;
    double m_open;
    double m_pitch; ///< pixels
    LinePlan m_plan;
    Board m_board;
};

} // namespace

void drawLineLevel(Scene& scene, const Subject& subject, const Viewing& viewing,
                   const Camera& home) {
    LineLevel(scene, subject, viewing, home).draw();
}

} // namespace toroscope
