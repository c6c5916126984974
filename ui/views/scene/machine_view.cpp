#include "ui/views/scene/machine_view.h"

#include "ui/views/picture/telling_line.h"
#include "ui/views/scene/annotations.h"
#include "ui/views/scene/legend.h"
#include "ui/views/scene/picking.h"
#include "ui/views/scene/scene_builder.h"

#include <cmath>

namespace toroscope {

MachineView::MachineView(Selection* selection, QWidget* parent) : StageView(selection, parent) {}

MachineView::~MachineView() = default;

void MachineView::setOptions(const SceneOptions& options) {
    if (options == m_options) return;
    const bool reordering = options.ringOrder != m_options.ringOrder;
    m_options = options;
    invalidate();
    if (!reordering) return;
    unitGlide().start(isVisible() ? kRingGlideMs : 0, [this, from = m_ringBlend](double share) {
        m_ringBlend = std::lerp(from, m_options.ringOrder ? 1.0 : 0.0, share);
        invalidate();
    });
}

CameraPose MachineView::poseFor(CameraPreset preset) const {
    if (preset != CameraPreset::Flat || subject().empty()) return poseOf(preset);
    const Lattice lattice(subject().machine(), m_options, m_ringBlend);
    const auto isLong = [&](int axis) {
        return lattice.side(axis) > 1 && (!m_options.slice || m_options.slice->axis != axis);
    };
    // A single line is seen from the side that carries its switches.
    CameraPose pose = poseOf(CameraPreset::Front);
    if (!isLong(0) && (isLong(1) || isLong(2))) pose.azimuth = 90;
    if (isLong(1) && !isLong(2)) pose.elevation = 90;
    // The links of a sheet's last row and column arch out beyond its units.
    if (const Camera camera(pose.azimuth, pose.elevation); lattice.isSheetFacing(camera.toward)) {
        const double half = std::abs(dot(lattice.halfExtent(), camera.up));
        pose.zoom = half / (half + 0.3);
    }
    return pose;
}

std::optional<PartId> MachineView::partAt(QPointF point) const {
    if (!canDraw()) return std::nullopt;
    if (const auto& lens = scene().lens;
        lens && QLineF(point, lens->centre).length() < lens->radius)
        return subject().selectedPart();
    const auto hit = picker().at(point);
    return hit ? std::optional(hit->part) : std::nullopt;
}

QPoint MachineView::screenPositionOf(PartId part) const {
    const auto pixel = canDraw() && subject().has(part) ? picker().pixelOf(part) : std::nullopt;
    return pixel.value_or(QPoint(-1, -1));
}

LineId MachineView::lineFor(PartId part) const {
    return mostTellingLineThrough(subject(), part);
}

Picker MachineView::picker() const {
    return {scene(), subject().machine().unitCount(), isPickingUnits()};
}

const Scene& MachineView::scene() const {
    if (!m_scene || m_scene->viewport != size()) rebuildScene(true);
    return *m_scene;
}

void MachineView::rebuildScene(bool moving) const {
    const Viewing viewing{m_options, cameraPose(), size(), m_ringBlend, isPickingUnits()};
    m_scene = std::make_unique<Scene>(buildScene(subject(), viewing, moving));
}

void MachineView::forgetScene() {
    m_scene.reset();
}

Shot MachineView::shot() const {
    const Vec3 half = scene().lattice.halfExtent();
    return {scene().layers, scene().viewport, std::sqrt(dot(half, half)) + 3, scene().rough};
}

Framing MachineView::framing() const {
    return {Lattice(subject().machine(), m_options, m_ringBlend).halfExtent(), size()};
}

Vec3 MachineView::zoomAnchor(QPointF point) const {
    // Close up, a new depth would move the cut-away, and the picture would jump.
    const auto hit = scene().close ? std::nullopt : picker().at(point);
    const Camera& camera = scene().camera;
    return camera.pointAt(point) + camera.toward * (hit ? camera.nearness(hit->point) : 0);
}

CameraPose MachineView::closeUpOf(PartId unit) const {
    return framing().closeUp(cameraPose(), scene().lattice.centreOf(unit));
}

void MachineView::paintLabels(QPainter& painter) const {
    paintAnnotations(painter, scene(), subject());
    if (m_options.legend) paintLegend(painter, rect(), legendOf(subject(), m_options));
}

void MachineView::paintHovered(QPainter& painter, PartId part) const {
    paintHoverOutline(painter, scene(), subject(), part, isHoveredPartDoomed());
}

} // namespace toroscope
