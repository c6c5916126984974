#include "ui/scene/machine_view.h"

#include "ui/scene/picking.h"

#include <QKeyEvent>
#include <QWheelEvent>

#include <cmath>

namespace toroscope {

void MachineView::setCameraPose(const CameraPose& pose) {
    if (pose == m_pose) return;
    m_cameraGlide.stop();
    m_pose = pose;
    invalidate();
}

void MachineView::showPreset(CameraPreset preset) {
    glideCamera(poseOf(preset));
}

void MachineView::flyTo(PartId unit) {
    if (canDraw() && subject().has(unit) && subject().machine().isUnit(unit))
        glideCamera(framing().closeUp(m_pose, scene().lattice.centreOf(unit)));
}

void MachineView::wheelEvent(QWheelEvent* event) {
    constexpr double kZoomPerNotch = 1.2;
    zoomAt(event->position(), std::pow(kZoomPerNotch, event->angleDelta().y() / 120.0));
}

void MachineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !isSelecting()) {
        mousePressEvent(event);
        return;
    }
    // The first click may have changed the picture, so what it hit is what was meant.
    if (lastClickedPart())
        flyTo(*lastClickedPart());
    else
        glideCamera({m_pose.azimuth, m_pose.elevation});
}

void MachineView::keyPressEvent(QKeyEvent* event) {
    constexpr double kStep = 20;
    const auto nudge = [&](QPointF step) { dragged(Qt::LeftButton, event->modifiers(), step); };
    switch (event->key()) {
    case Qt::Key_Left: nudge({-kStep, 0}); break;
    case Qt::Key_Right: nudge({kStep, 0}); break;
    case Qt::Key_Up: nudge({0, -kStep}); break;
    case Qt::Key_Down: nudge({0, kStep}); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomAt(rect().center(), 1.25); break;
    case Qt::Key_Minus: zoomAt(rect().center(), 0.8); break;
    default: PartView::keyPressEvent(event);
    }
}

void MachineView::dragged(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPointF step) {
    if (!canDraw()) return;
    m_cameraGlide.stop();
    const bool orbiting = button == Qt::LeftButton && !modifiers.testFlag(Qt::ShiftModifier);
    moveCamera(orbiting ? framing().orbited(m_pose, step) : framing().panned(m_pose, step));
}

void MachineView::moveCamera(const CameraPose& pose) {
    if (pose == m_pose) return;
    m_pose = pose;
    invalidate();
    emit cameraMoved();
}

void MachineView::glideCamera(const CameraPose& goal) {
    constexpr int kFlightMs = 550;
    m_cameraGlide.start(isVisible() ? kFlightMs : 0, [this, from = m_pose, goal](double share) {
        moveCamera(poseBetween(from, goal, share));
    });
}

void MachineView::zoomAt(QPointF point, double factor) {
    if (!canDraw()) return;
    m_cameraGlide.stop();
    // Close up, a new depth would move the cut-away, and the picture would jump.
    const auto hit = scene().close ? std::nullopt : picker().at(point);
    const Camera& camera = scene().camera;
    const Vec3 anchor =
        camera.pointAt(point) + camera.toward * (hit ? camera.nearness(hit->point) : 0);
    moveCamera(framing().zoomed(m_pose, factor, anchor));
}

Framing MachineView::framing() const {
    return {Lattice(subject().machine(), m_options, m_ringBlend).halfExtent(), size()};
}

} // namespace toroscope
