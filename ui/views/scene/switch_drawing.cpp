#include "ui/views/scene/switch_drawing.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"

#include <algorithm>

namespace toroscope {

SwitchDrawing::SwitchDrawing(const Subject& subject, const CableLayout& cabling, Sketch& sketch,
                             PartId unit, double paleness, bool all)
    : m_subject(subject), m_cabling(cabling), m_sketch(sketch), m_paleness(paleness),
      m_wireWidth(std::clamp(sketch.camera().scale / 55, 1.5, 5.0)) {
    const Dims coordinates = subject.machine().coordinatesOf(unit);
    for (int axis = 0; axis < kAxes; ++axis)
        if (all || subject.machine().dims()[axis] > 1)
            m_sites.push_back(
                {subject.machine().lines()->lineThrough(unit, axis), coordinates[axis]});
}

void SwitchDrawing::drawBodies() const {
    for (const auto& [line, position] : m_sites) {
        const LinePlan& plan = m_cabling.plan(line.axis);
        m_cabling.disc(m_sketch, line, plan.switchAt(position), plan.sizes().radius, 0,
                       faded(colours().paper));
    }
}

void SwitchDrawing::drawInsides() const {
    for (const Site& site : m_sites)
        drawInside(site);
}

void SwitchDrawing::drawInside(const Site& site) const {
    const LineId line = site.line;
    const LinePlan& plan = m_cabling.plan(line.axis);
    auto held = m_subject.connectionsOn(line);
    std::erase_if(held, [&](const HeldConnection& each) {
        return each.connection.position != site.position;
    });

    double lift = 0;
    for (const auto& [connection, job] : held) {
        // Edged in white, so that two that cross do not seem to join.
        drawCurve(line, plan.connection(connection),
                  {faded(colours().paper), m_wireWidth + 2, lift});
        drawCurve(line, plan.connection(connection),
                  {faded(wireColour(jobColour(m_subject.snapshot(), job))), m_wireWidth, lift + 3});
        lift += 2;
    }

    const auto& ports = plan.portsOf(site.position);
    const double radius = ports.size() > 2 + kLinkPorts ? 0.014 : 0.027;
    const double above = (m_wireWidth + 12) / m_sketch.camera().scale;
    const auto drawEmptyPort = [&](QPointF at, const QColor& rim) {
        m_cabling.disc(m_sketch, line, at, radius, above, faded(rim));
        m_cabling.disc(m_sketch, line, at, radius * 0.6, above * 1.1, faded(colours().paper));
    };
    for (const Port& port : ports) {
        const QPointF at = plan.portAt(site.position, port);
        const auto user = std::ranges::find_if(held, [&](const HeldConnection& each) {
            return each.connection.from == port || each.connection.to == port;
        });
        const bool used = user != held.end();
        const QColor colour = faded(used ? wireColour(jobColour(m_subject.snapshot(), user->job))
                                         : colours().freeLink);
        if (port.kind != Port::Kind::Link) {
            const double side = port.kind == Port::Kind::PlusFace ? 1 : -1;
            const QPointF face = plan.switchAt(site.position) + QPointF(side * kUnitHalf, -0.2);
            drawCurve(
                line,
                {{at, at + QPointF(side * 0.03, -0.05), face - QPointF(side * 0.15, 0), face}},
                {colour, used ? m_wireWidth : 1.2});
        }
        if (used)
            m_cabling.disc(m_sketch, line, at, radius, above, colour);
        else
            drawEmptyPort(at, colours().mutedInk);
    }
    for (const QPointF at : plan.sparePortsOf(site.position))
        drawEmptyPort(at, colours().freeLink);
}

void SwitchDrawing::drawLinkStubs() const {
    for (const auto& [line, position] : m_sites) {
        const LinePlan& plan = m_cabling.plan(line.axis);
        const QPointF centre = plan.switchAt(position);
        for (const Port& port : plan.portsOf(position)) {
            if (port.kind != Port::Kind::Link) continue;
            const PartId link = m_subject.machine().lines()->linkPart(line, port.link);
            const RunningJob* holder = m_subject.holderOf(link);
            const Pen idle = m_subject.isDown(link) ? Pen{colours().failure, m_wireWidth}
                                                    : Pen{colours().freeLink, 1.2};
            const QPointF at = plan.portAt(position, port);
            m_sketch.line(
                m_cabling.place(line, at), m_cabling.place(line, centre + (at - centre) * 1.3),
                holder ? Pen{wireColour(jobColour(m_subject.snapshot(), holder->job)), m_wireWidth}
                       : idle);
        }
    }
}

void SwitchDrawing::addLabels(std::vector<SceneLabel>& labels) const {
    const Camera& camera = m_sketch.camera();
    const double size = std::clamp(camera.scale / 20, 10.0, 17.0);

    for (const auto& [line, position] : m_sites) {
        const LinePlan& plan = m_cabling.plan(line.axis);
        const QPointF centre = plan.switchAt(position);
        const auto add = [&, on = line](QPointF offset, const QString& text, double pixels) {
            labels.push_back({camera.project(m_cabling.place(on, centre + offset)), text, pixels});
        };
        const auto pixelsOf = [&, on = line](QPointF offset) {
            return camera.project(m_cabling.place(on, offset));
        };
        const QPointF u = pixelsOf({1, 0}) - pixelsOf({});
        const QPointF v = pixelsOf({0, 1}) - pixelsOf({});
        if (std::abs(u.x() * v.y() - u.y() * v.x()) < 0.3 * camera.scale * camera.scale)
            continue; // the face is too slanted to write on

        add({0, -0.25}, QString(axisName(line.axis)), size + 2);
        add({-0.23, -0.125}, "−", size + 1);
        add({0.23, -0.125}, "+", size + 1);
        const Line& cabling = m_subject.machine().lines()->line(line.axis);
        for (const Port& port : plan.portsOf(position)) {
            if (port.kind != Port::Kind::Link) continue;
            // A crossbar has too many ports to name them all.
            if (cabling.ideal &&
                !m_subject.holderOf(m_subject.machine().lines()->linkPart(line, port.link)))
                continue;
            add((plan.portAt(position, port) - centre) * 1.52,
                QString::number(cabling.links[port.link].otherEnd(position)), size);
            labels.back().tagged = true;
        }
    }
}

void SwitchDrawing::drawCurve(LineId line, const Curve& curve, const Pen& pen) const {
    std::vector<Vec3> path;
    m_cabling.trace(line, curve, m_sketch.camera().scale > 150 ? 8 : 4, path);
    m_sketch.stroke(path, pen);
}

QColor SwitchDrawing::faded(const QColor& colour) const {
    return mixed(colour, colours().background, m_paleness);
}

void addLens(Scene& scene, const Subject& subject, const CameraPose& pose, PartId unit) {
    const double radius = std::min(scene.viewport.width() * 0.145, scene.viewport.height() * 0.3);
    scene.lens = {{scene.viewport.width() - radius - 8, radius + 8}, radius};

    const CameraPose corner = cornerOn(pose);
    Camera camera(corner.azimuth, corner.elevation);
    camera.target = scene.lattice.centreOf(unit);
    camera.centre = scene.lens->centre;
    camera.scale = radius * 1.86;
    Sketch& sketch = scene.sketch(Layer::Lens) = Sketch(camera);

    const RunningJob* holder = subject.holderOf(unit);
    const QColor idle =
        subject.isDown(unit) ? mixed(colours().failure, colours().paper, 0.4) : colours().freeUnit;
    const QColor colour = holder ? jobColour(subject.snapshot(), holder->job) : idle;
    const double reach = radius / camera.scale;
    sketch.disc(camera.target - camera.toward, camera.right * reach, camera.up * reach,
                colours().paper);
    // Pale, for the sake of the wires and the writing on it.
    sketch.box(camera.target, kUnitHalf, colour, holder ? 0.55 : 0.2);

    const CableLayout cabling(subject.machine(), scene.lattice, camera, true);
    const SwitchDrawing switches(subject, cabling, sketch, unit, 0, true);
    switches.drawBodies();
    switches.drawInsides();
    switches.drawLinkStubs();
    switches.addLabels(scene.labels);
}

} // namespace toroscope
