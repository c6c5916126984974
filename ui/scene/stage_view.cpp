#include "ui/scene/stage_view.h"

#include "ui/model/palette.h"
#include "ui/picture/magnification.h"
#include "ui/picture/signs.h"
#include "ui/scene/exposure.h"
#include "ui/scene/open_gl.h"

#include <QElapsedTimer>
#include <QPainter>

namespace toroscope {

StageView::StageView(Selection* selection, QWidget* parent) : PartView(selection, parent) {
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

StageView::~StageView() = default;

void StageView::finishGlides() {
    m_cameraGlide.finish();
    m_unitGlide.finish();
}

void StageView::settle() {
    finishGlides();
    if (!canDraw()) return;
    if (m_pictureStale || m_picture.size() != pixelSize()) beginPicture();
    while (shot().rough || !m_exposure->isComplete())
        refinePicture();
}

QImage StageView::grabImage() {
    settle();
    QImage image(pixelSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatioOf(*this));
    QPainter painter(&image);
    paintPicture(painter);
    return image;
}

void StageView::paintEvent(QPaintEvent* /*event*/) {
    if (canDraw() && (m_pictureStale || m_picture.size() != pixelSize())) beginPicture();
    QPainter painter(this);
    paintPicture(painter);
    if (canDraw() && hoveredPart()) {
        paintHovered(painter, *hoveredPart());
        paintHoverText(painter, rect());
    }
    // Queued, because whoever listens may grab or change the window, which painting forbids.
    if (std::exchange(m_frameUnannounced, false))
        QTimer::singleShot(0, this, [this] {
            refreshHover();
            emit frameDrawn();
        });
}

void StageView::invalidate() {
    forgetScene();
    m_pictureStale = true;
    m_frameUnannounced = true;
    update();
}

bool StageView::canDraw() const {
    return !subject().empty() && !size().isEmpty() && !openGlProblem();
}

QSize StageView::pixelSize() const {
    return size() * pixelRatioOf(*this);
}

void StageView::beginPicture() {
    constexpr int kStillAfterMs = 120;
    // A graphics card has time for several passes even in motion.
    constexpr int kSpareMs = 5;
    if (!m_exposure) m_exposure = std::make_unique<Exposure>();
    QElapsedTimer clock;
    clock.start();
    m_exposure->begin(shot(), pixelSize());
    do
        m_exposure->addPass();
    while (!m_exposure->isComplete() && clock.elapsed() < kSpareMs);
    developPicture();
    m_pictureStale = false;
    m_frameUnannounced = true;
    m_refineTimer.start(kStillAfterMs);
}

void StageView::refinePicture() {
    if (shot().rough) {
        buildStillScene();
        m_exposure->begin(shot(), pixelSize());
    }
    if (m_exposure->isComplete()) return;
    m_exposure->addPass();
    if (!m_exposure->isComplete()) return;
    developPicture();
    update();
}

void StageView::developPicture() {
    m_picture = m_exposure->develop();
    m_picture.setDevicePixelRatio(pixelRatioOf(*this));
}

void StageView::paintPicture(QPainter& painter) const {
    painter.setFont(font());
    if (!canDraw()) {
        painter.fillRect(rect(), colours::kBackground);
        paintNotice(painter, rect(), openGlProblem().value_or(QString()));
        return;
    }
    painter.drawImage(rect(), m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLabels(painter);
}

} // namespace toroscope
