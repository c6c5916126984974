#include "ui/views/cluster/cluster_view.h"

#include "ui/views/cluster/cluster_scene.h"
#include "ui/views/cluster/cluster_text.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <algorithm>

namespace toroscope {

ClusterView::ClusterView(Selection* selection, QWidget* parent) : StageView(selection, parent) {
    setAccessibleName("Picture of the cluster");
}

ClusterView::~ClusterView() = default;

void ClusterView::setOptions(const SceneOptions& options) {
    if (options == m_options) return;
    const bool rearranged = (options.level == Level::Layers) != (m_options.level == Level::Layers);
    m_options = options;
    forgetLooks();
    if (!rearranged) return;
    m_layout.reset();
    setCameraPose({cameraPose().azimuth, cameraPose().elevation});
}

void ClusterView::subjectChanged() {
    followMoves();
    forgetLooks();
}

void ClusterView::flightsAdvanced(bool placesChanged) {
    placesChanged ? forgetLooks() : invalidate();
}

void ClusterView::forgetLooks() {
    invalidate();
    m_looks.reset();
}

void ClusterView::forgetScene() {
    m_scene.reset();
}

// Racks need the width more than the height, so unless the view is very wide the legend is told of
// a tall one, for which it makes a strip.
QRectF ClusterView::legendBounds() const {
    QRectF bounds = rect();
    if (width() < height() * 1.7) bounds.setTop(std::min(0.0, height() - width() * 1.25));
    return bounds;
}

QRectF ClusterView::room() const {
    QMarginsF kept = m_options.legend ? legendRoom(legendBounds().size()) : QMarginsF();
    // A wide strip is seldom full.
    if (width() > 600) kept.setBottom(kept.bottom() * 0.7);
    const QRectF left = QRectF(rect()) - kept - QMarginsF(6, 4, 6, 2);
    return left.width() < 60 || left.height() < 60 ? QRectF(rect()) : left;
}

const ClusterLayout& ClusterView::clusterLayout() const {
    const MachinePtr& machine = subject().snapshot().setup->machine;
    if (!m_layout || m_laidOut != machine || m_layout->size != room().size() ||
        m_laidOutLettering != letteringScale()) {
        m_scene.reset();
        m_laidOut = machine;
        m_laidOutLettering = letteringScale();
        m_layout = std::make_unique<ClusterLayout>(
            layOutCluster(*machine, room().size(), m_options.level == Level::Layers));
    }
    return *m_layout;
}

const ClusterScene& ClusterView::scene() const {
    const ClusterLayout& laidOut = clusterLayout();
    if (m_scene) return *m_scene;
    if (!m_looks)
        m_looks = std::make_unique<ClusterLooks>(subject(), m_options,
                                                 laidOut.form == ClusterLayout::Form::Tori);
    const Framing frame = framing();
    const Camera camera = frame.cameraFor(cameraPose());
    QRectF shown({}, laidOut.size * (camera.scale / laidOut.pitch));
    shown.moveCenter(camera.project({}));
    m_scene = std::make_unique<ClusterScene>(buildClusterScene(
        subject(), {*m_laidOut, laidOut, *m_looks, shown, cameraPose()}, size(), room(), font()));
    return *m_scene;
}

Shot ClusterView::shot() const {
    return {scene().scene.layers, size(), scene().reach, false};
}

Framing ClusterView::framing() const {
    const ClusterLayout& laidOut = clusterLayout();
    const QSizeF half = laidOut.size / (2 * laidOut.pitch);
    const QRectF within = room();
    return {.halfExtent = {half.width(), 1, half.height()},
            .viewport = size(),
            .sheet = QMarginsF(),
            .keptFree = {within.left(), within.top(), width() - within.right(),
                         height() - within.bottom()}};
}

void ClusterView::orbit(QPointF step) {
    const bool turns = clusterLayout().form == ClusterLayout::Form::Tori;
    moveCamera(turns ? framing().orbited(cameraPose(), step)
                     : framing().panned(cameraPose(), step));
}

CameraPose ClusterView::centredOn(PartId unit) const {
    return framing().panned(cameraPose(),
                            room().center() - pixelUnder(scene().sheet.centreOf(unit)));
}

CameraPose ClusterView::closeUpOf(PartId unit) const {
    constexpr double kReadablePitch = 44;
    CameraPose pose = centredOn(unit);
    const double pitch = scene().sheet.pitch();
    pose.zoom *= std::clamp(height() / 4.0 / pitch, 1.0, std::max(kReadablePitch / pitch, 2.0));
    return pose;
}

void ClusterView::bringIntoSight(PartId unit) {
    if (canDraw() && !room().contains(pixelUnder(scene().sheet.centreOf(unit))))
        moveCamera(centredOn(unit));
}

std::optional<PartId> ClusterView::partAt(QPointF point) const {
    if (!canDraw()) return std::nullopt;
    for (const SceneCallout& callout : scene().scene.callouts)
        if (callout.part && callout.box.contains(point)) return callout.part;
    return scene().sheet.partAt(point);
}

QPoint ClusterView::screenPositionOf(PartId part) const {
    if (!canDraw() || !subject().has(part)) return {-1, -1};
    const QPointF centre = pixelUnder(scene().sheet.centreOf(part));
    if (partAt(centre.toPoint()) == part) return centre.toPoint();
    // In a torus, only a corner of it may be in sight.
    for (const QPointF corner : scene().sheet.outlineOf(part))
        if (const QPoint tried = (centre + (corner - centre) * 0.7).toPoint();
            partAt(tried) == part)
            return tried;
    return centre.toPoint();
}

QString ClusterView::hoverDetail(PartId part) const {
    return clusterHoverDetail(subject().snapshot(), part);
}

void ClusterView::paintLabels(QPainter& painter) const {
    paintClusterAnnotations(painter, scene(), subject());
    if (m_options.legend)
        paintLegend(painter, legendBounds(), clusterLegendOf(subject(), m_options, scene().notes),
                    true);
}

void ClusterView::paintHovered(QPainter& painter, PartId part) const {
    paintHoverShape(painter, scene().sheet.outlineOf(part), true, isHoveredPartDoomed());
}

} // namespace toroscope
