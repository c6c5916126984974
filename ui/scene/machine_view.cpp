#include "ui/scene/machine_view.h"

#include "ui/model/palette.h"
#include "ui/picture/signs.h"
#include "ui/picture/telling_line.h"
#include "ui/scene/annotations.h"
#include "ui/scene/exposure.h"
#include "ui/scene/legend.h"
#include "ui/scene/open_gl.h"
#include "ui/scene/picking.h"
#include "ui/scene/scene_builder.h"

#include <QElapsedTimer>
#include <QPainter>

#include <cmath>

namespace toroscope {

MachineView::MachineView(Selection* selection, QWidget* parent) : PartView(selection, parent) {
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("3D view of the machine");
    m_refineTimer.setSingleShot(true);
    connect(&m_refineTimer, &QTimer::timeout, this, [this] {
        if (m_pictureStale || !isVisible() || m_picture.size() != pixelSize()) return;
        refinePicture();
        if (!m_exposure->isComplete()) m_refineTimer.start(0);
    });
}

MachineView::~MachineView() = default;

void MachineView::setOptions(const SceneOptions& options) {
    if (options == m_options) return;
    const bool reordering = options.ringOrder != m_options.ringOrder;
    m_options = options;
    invalidate();
    if (!reordering) return;
    m_ringGlide.start(isVisible() ? kRingGlideMs : 0, [this, from = m_ringBlend](double share) {
        m_ringBlend = std::lerp(from, m_options.ringOrder ? 1.0 : 0.0, share);
        invalidate();
    });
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

void MachineView::settle() {
    m_cameraGlide.finish();
    m_ringGlide.finish();
    if (!canDraw()) return;
    if (m_pictureStale || m_picture.size() != pixelSize()) beginPicture();
    while (scene().rough || !m_exposure->isComplete())
        refinePicture();
}

QImage MachineView::grabImage() {
    settle();
    QImage image(pixelSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&image);
    paintPicture(painter);
    return image;
}

void MachineView::paintEvent(QPaintEvent* /*event*/) {
    if (canDraw() && (m_pictureStale || m_picture.size() != pixelSize())) beginPicture();
    QPainter painter(this);
    paintPicture(painter);
    if (canDraw() && hoveredPart()) {
        paintHoverOutline(painter, scene(), subject(), *hoveredPart(), isHoveredPartDoomed());
        paintHoverText(painter, rect());
    }
    // Queued, because whoever listens may grab or change the window, which painting forbids.
    if (std::exchange(m_frameUnannounced, false))
        QTimer::singleShot(0, this, [this] {
            refreshHover();
            emit frameDrawn();
        });
}

LineId MachineView::lineFor(PartId part) const {
    return mostTellingLineThrough(subject(), part);
}

Picker MachineView::picker() const {
    return {scene(), subject().machine().unitCount(), isPickingUnits()};
}

void MachineView::invalidate() {
    m_scene.reset();
    m_pictureStale = true;
    m_frameUnannounced = true;
    update();
}

bool MachineView::canDraw() const {
    return !subject().empty() && !size().isEmpty() && !openGlProblem();
}

QSize MachineView::pixelSize() const {
    return size() * devicePixelRatioF();
}

const Scene& MachineView::scene() const {
    if (!m_scene || m_scene->viewport != size()) rebuildScene(true);
    return *m_scene;
}

void MachineView::rebuildScene(bool moving) const {
    const Viewing viewing{m_options, m_pose, size(), m_ringBlend, isPickingUnits()};
    m_scene = std::make_unique<Scene>(buildScene(subject(), viewing, moving));
}

void MachineView::beginPicture() {
    constexpr int kStillAfterMs = 120;
    // A graphics card has time for several passes even in motion.
    constexpr int kSpareMs = 5;
    if (!m_exposure) m_exposure = std::make_unique<Exposure>();
    QElapsedTimer clock;
    clock.start();
    m_exposure->begin(scene(), pixelSize());
    do
        m_exposure->addPass();
    while (!m_exposure->isComplete() && clock.elapsed() < kSpareMs);
    developPicture();
    m_pictureStale = false;
    m_frameUnannounced = true;
    m_refineTimer.start(kStillAfterMs);
}

void MachineView::refinePicture() {
    if (scene().rough) {
        rebuildScene(false);
        m_exposure->begin(scene(), pixelSize());
    }
    if (m_exposure->isComplete()) return;
    m_exposure->addPass();
    if (!m_exposure->isComplete()) return;
    developPicture();
    update();
}

void MachineView::developPicture() {
    m_picture = m_exposure->develop();
    m_picture.setDevicePixelRatio(devicePixelRatioF());
}

void MachineView::paintPicture(QPainter& painter) const {
    painter.setFont(font());
    if (!canDraw()) {
        painter.fillRect(rect(), colours::kBackground);
        paintNotice(painter, rect(), openGlProblem().value_or(QString()));
        return;
    }
    painter.drawImage(rect(), m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAnnotations(painter, scene(), subject());
    paintLegend(painter, rect(), legendOf(subject(), m_options));
}

} // namespace toroscope
