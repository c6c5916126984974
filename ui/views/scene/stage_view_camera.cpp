#include "ui/views/scene/stage_view.h"

#include "ui/views/scene/camera.h"
#include "ui/views/scene/camera_gestures.h"

namespace toroscope {

void StageView::setCameraPose(const CameraPose& pose) {
    if (pose == m_pose) return;
    m_cameraGlide.stop();
    m_pose = pose;
    invalidate();
}

void StageView::showPreset(CameraPreset preset) {
    glideCamera(poseFor(preset));
}

CameraPose StageView::poseFor(CameraPreset preset) const {
    return poseOf(preset);
}

void StageView::flyTo(PartId unit) {
    if (canDraw() && subject().has(unit) && subject().machine().isUnit(unit))
        glideCamera(closeUpOf(unit));
}

void StageView::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), zoomFactorOf(*event));
}

void StageView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !isSelecting()) {
        mousePressEvent(event);
        return;
    }
    // The first click may have changed the picture, so what it hit is what was meant.
    approach(lastClickedPart());
}

void StageView::approach(std::optional<PartId> part) {
    if (part)
        flyTo(*part);
    else
        glideCamera({m_pose.azimuth, m_pose.elevation});
}

void StageView::keyPressEvent(QKeyEvent* event) {
    if (const auto step = dragOf(*event))
        dragged(Qt::LeftButton, event->modifiers(), *step);
    else if (const auto factor = zoomFactorOf(*event))
        zoomAt(rect().center(), *factor);
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && aimedPart() &&
             isSelecting())
        approach(aimedPart());
    else
        PartView::keyPressEvent(event);
}

void StageView::dragged(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, QPointF step) {
    if (!canDraw()) return;
    m_cameraGlide.stop();
    if (button == Qt::LeftButton && !modifiers.testFlag(Qt::ShiftModifier))
        orbit(step);
    else
        moveCamera(framing().panned(m_pose, step));
}

void StageView::orbit(QPointF step) {
    moveCamera(framing().orbited(m_pose, step));
}

void StageView::moveCamera(const CameraPose& pose) {
    if (pose == m_pose) return;
    m_pose = pose;
    invalidate();
    emit cameraMoved();
}

void StageView::glideCamera(const CameraPose& goal) {
    constexpr int kFlightMs = 550;
    m_cameraGlide.start(isVisible() ? kFlightMs : 0, [this, from = m_pose, goal](double share) {
        moveCamera(poseBetween(from, goal, share));
    });
}

void StageView::zoomAt(QPointF point, double factor) {
    if (!canDraw()) return;
    m_cameraGlide.stop();
    moveCamera(framing().zoomed(m_pose, factor, zoomAnchor(point)));
}

Vec3 StageView::zoomAnchor(QPointF point) const {
    return framing().cameraFor(m_pose).pointAt(point);
}

} // namespace toroscope
