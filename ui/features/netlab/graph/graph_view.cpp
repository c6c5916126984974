#include "ui/features/netlab/graph/graph_view.h"

#include "ui/features/netlab/graph/graph_scene.h"
#include "ui/features/netlab/parts/picture_menu.h"
#include "ui/model/look_change.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"
#include "ui/views/scene/camera_gestures.h"
#include "ui/views/scene/open_gl.h"
#include "ui/widgets/keys/key_pointer.h"

#include <QPainter>

#include <algorithm>
#include <utility>

namespace toroscope {

GraphView::GraphView(const QString& name, QWidget* parent)
    : QWidget(parent), m_picture(
                           *this, [this] { return scene().shot(); },
                           [this] {
                               m_moving = false;
                               m_scene.reset();
                           }) {
    setObjectName(name);
    setAccessibleName("Picture of the network");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    new KeyPointer(this, [this] { return pointerStops(); });
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    onLookChange(this, [this] { invalidate(); });
}

GraphView::~GraphView() = default;

void GraphView::setDrawing(GraphDrawing drawing) {
    m_moving = false;
    invalidate();
    m_drawing = std::move(drawing);
    setAccessibleDescription(m_drawing.nodes.empty()
                                 ? m_drawing.notice
                                 : QString("%1 nodes and %2 links. Press A to aim at one.")
                                       .arg(m_drawing.nodes.size())
                                       .arg(m_drawing.links.size()));
    if (m_drawing.nodes.empty()) return;
    Vec3 low = m_drawing.nodes.front().at;
    Vec3 high = low;
    const auto include = [&](const Vec3& point) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    };
    for (const DrawnNode& node : m_drawing.nodes)
        include(node.at);
    for (const DrawnLink& link : m_drawing.links) {
        if (link.isStraight()) continue;
        const Vec3& from = m_drawing.nodes[link.a].at;
        const Vec3& to = m_drawing.nodes[link.b].at;
        include((from + to) * 0.5 + link.bow);
        // An S passes its ends by about this much.
        include(from + link.swing * 0.2);
        include(to - link.swing * 0.2);
    }
    for (DrawnNode& node : m_drawing.nodes)
        node.at = node.at - (low + high) * 0.5;
    for (int axis = 0; axis < 3; ++axis)
        m_halfExtent[axis] = std::max((high[axis] - low[axis]) / 2, 0.3);
}

void GraphView::setBreakTool(bool on) {
    m_breakTool = on;
    setCursor(on ? breakCursor(devicePixelRatioF()) : QCursor());
}

bool GraphView::canDraw() const {
    return !m_drawing.nodes.empty() && !size().isEmpty() && !openGlProblem();
}

Framing GraphView::framing() const {
    const double margin = 22 * letteringScale();
    Framing framing{.halfExtent = m_halfExtent, .viewport = size()};
    if (m_drawing.flat) framing.sheet = QMarginsF(margin, margin, margin, margin);
    return framing;
}

const GraphScene& GraphView::scene() const {
    if (!m_scene || m_scene->viewport() != QSizeF(size()))
        m_scene = std::make_unique<GraphScene>(m_drawing, framing(), m_pose, !m_moving);
    return *m_scene;
}

void GraphView::invalidate() {
    m_scene.reset();
    m_picture.invalidate();
    update();
}

void GraphView::settle() {
    if (!canDraw()) return;
    m_picture.refresh();
    m_picture.finish();
}

std::optional<GraphPart> GraphView::partAt(QPointF point) const {
    return canDraw() ? scene().partAt(point) : std::nullopt;
}

QPoint GraphView::screenPositionOf(GraphPart part) const {
    for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
        if (!canDraw()) break;
        const QPointF point = part.kind == GraphPart::Kind::Node
                                  ? scene().spotOf(part.index).at
                                  : scene().pointOn(part.index, share);
        if (partAt(point.toPoint()) == part) return point.toPoint();
    }
    return {-1, -1};
}

QList<QPoint> GraphView::pointerStops() const {
    constexpr std::size_t kMostLinkStops = 400;
    QList<QPoint> stops;
    if (!canDraw()) return stops;
    for (const auto& spot : scene().spots())
        stops << spot.at.toPoint();
    if (scene().drawnLinks().size() <= kMostLinkStops)
        for (const int link : scene().drawnLinks())
            stops << screenPositionOf({GraphPart::Kind::Link, link});
    stops.removeIf([this](QPoint stop) { return !rect().contains(stop); });
    return stops;
}

QString GraphView::detailNote() const {
    return canDraw() && scene().isTooCrowded() ? "Too many links to draw: zoom in" : QString();
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    if (canDraw()) m_picture.refresh();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!canDraw()) {
        painter.fillRect(rect(), colours().background);
        paintNotice(painter, rect(), openGlProblem().value_or(m_drawing.notice));
        return;
    }
    painter.drawImage(rect(), m_picture.image());
    paintLabels(painter);
    paintMarks(painter);
    painter.setFont(sizedFont(font(), 12 * letteringScale()));
    if (!detailNote().isEmpty()) paintTag(painter, {width() / 2.0, 16}, detailNote());
    paintHover(painter);
}

/// All of them or none, so that the picture does not look patchy.
void GraphView::paintLabels(QPainter& painter) const {
    constexpr std::size_t kMostLabels = 400;
    const auto& spots = scene().spots();
    if (!m_drawing.labelOf || spots.empty() || spots.size() > kMostLabels) return;
    const QFontMetricsF metrics(sizedFont(font(), 100));
    double pixels = 13 * letteringScale();
    for (const auto& spot : spots)
        if (const QString label = m_drawing.labelOf(spot.node); !label.isEmpty())
            pixels = std::min({pixels, spot.radius * 1.3,
                               spot.radius * 1.7 * 100 / metrics.horizontalAdvance(label)});
    if (pixels < 8) return;
    painter.setFont(sizedFont(font(), pixels));
    for (const auto& spot : spots) {
        const bool hidden = std::ranges::any_of(spots, [&](const auto& other) {
            return other.nearness > spot.nearness + 1e-6 &&
                   QLineF(other.at, spot.at).length() < 1.7 * spot.radius;
        });
        if (!hidden)
            paintCentredText(painter, spot.at, m_drawing.labelOf(spot.node),
                             textColourOn(m_drawing.nodes[spot.node].colour));
    }
}

void GraphView::paintMarks(QPainter& painter) const {
    for (const int link : scene().drawnLinks())
        if (m_drawing.links[link].look == DrawnLink::Look::Failed)
            paintFailureSign(painter, scene().pointOn(link, 0.5), 7);
    for (const auto& spot : scene().spots())
        if (m_drawing.nodes[spot.node].chosen)
            paintRing(painter, circleAround(spot.at, spot.radius + 3), 2);
}

void GraphView::paintHover(QPainter& painter) const {
    const auto part = m_pointer ? partAt(*m_pointer) : std::nullopt;
    if (!part) return;
    if (part->kind == GraphPart::Kind::Node) {
        const auto& spot = scene().spotOf(part->index);
        paintHoverShape(painter, circleAround(spot.at, spot.radius + 2), true, false);
    } else {
        const bool failed = m_drawing.links[part->index].look == DrawnLink::Look::Failed;
        paintHoverShape(painter, scene().courseOf(part->index), false, m_breakTool && !failed);
    }
    const QString text = m_drawing.hoverTextOf ? m_drawing.hoverTextOf(*part) : QString();
    painter.setFont(font());
    if (!text.isEmpty()) paintHoverCard(painter, *m_pointer, rect(), text);
}

void GraphView::moveCamera(const CameraPose& pose) {
    if (pose == m_pose) return;
    m_pose = pose;
    m_moving = true;
    invalidate();
}

void GraphView::drag(QPointF step, bool pans) {
    moveCamera(pans || m_drawing.flat ? framing().panned(m_pose, step)
                                      : framing().orbited(m_pose, step));
}

void GraphView::zoomAt(QPointF point, double factor) {
    moveCamera(framing().zoomed(m_pose, factor, framing().cameraFor(m_pose).pointAt(point)));
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    m_press = event->position();
    m_dragging = false;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double kClickSlack = 4;
    if (!m_press || event->buttons() == Qt::NoButton) {
        m_pointer = event->position();
        if (const auto part = event->spontaneous() ? std::nullopt : partAt(*m_pointer);
            part && m_drawing.hoverTextOf)
            setAccessibleDescription(m_drawing.hoverTextOf(*part));
        update();
        return;
    }
    const QPointF step = event->position() - *m_press;
    if (!m_dragging && step.manhattanLength() <= kClickSlack) return;
    m_dragging = true;
    m_press = event->position();
    m_pointer.reset();
    drag(step,
         event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(m_press, std::nullopt) || m_dragging) return;
    if (event->button() == Qt::LeftButton) emit clicked(partAt(event->position()));
    // Not at the press, as a context menu would be, since a drag with this button pans.
    if (event->button() == Qt::RightButton) offerPicture(event->position().toPoint());
}

void GraphView::offerPicture(QPoint place) {
    if (!canDraw()) return;
    popUpPictureMenu(
        *this, place,
        [this] {
            m_pointer.reset();
            settle();
        },
        m_drawing.key);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!partAt(event->position())) resetCamera();
}

void GraphView::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    update();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), zoomFactorOf(*event));
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (const auto step = dragOf(*event))
        drag(*step, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (const auto factor = zoomFactorOf(*event))
        zoomAt(rect().center(), *factor);
    else
        QWidget::keyPressEvent(event);
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Keyboard) offerPicture(event->pos());
}

} // namespace toroscope
