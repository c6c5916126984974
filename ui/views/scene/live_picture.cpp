#include "ui/views/scene/live_picture.h"

#include "ui/views/picture/magnification.h"
#include "ui/views/scene/progressive_antialiasing.h"

#include <QElapsedTimer>
#include <QWidget>

namespace toroscope {

LivePicture::LivePicture(QWidget& widget, std::function<Shot()> shot,
                         std::function<void()> buildStill)
    : m_widget(widget), m_shot(std::move(shot)), m_buildStill(std::move(buildStill)) {
    m_refineTimer.setSingleShot(true);
    QObject::connect(&m_refineTimer, &QTimer::timeout, &m_refineTimer, [this] {
        if (!isFresh() || !m_widget.isVisible()) return;
        refine();
        if (!m_antialiasing->isComplete()) m_refineTimer.start(0);
    });
}

LivePicture::~LivePicture() = default;

QSize LivePicture::pixelSize() const {
    return m_widget.size() * pixelRatioOf(m_widget);
}

bool LivePicture::refresh() {
    constexpr int kStillAfterMs = 120;
    // A graphics card has time for several passes even in motion.
    constexpr int kSpareMs = 5;
    if (isFresh()) return false;
    if (!m_antialiasing) m_antialiasing = std::make_unique<ProgressiveAntialiasing>();
    const bool isDraft = drawsOnlyDrafts(m_widget);
    if (isDraft && m_shot().rough) m_buildStill();
    QElapsedTimer clock;
    clock.start();
    m_antialiasing->begin(m_shot(), pixelSize());
    do
        m_antialiasing->addPass();
    while (!isDraft && !m_antialiasing->isComplete() && clock.elapsed() < kSpareMs);
    develop();
    m_stale = false;
    if (!isDraft) m_refineTimer.start(kStillAfterMs);
    return true;
}

void LivePicture::finish() {
    while (m_shot().rough || !m_antialiasing->isComplete())
        refine();
}

void LivePicture::refine() {
    if (m_shot().rough) {
        m_buildStill();
        m_antialiasing->begin(m_shot(), pixelSize());
    }
    if (m_antialiasing->isComplete()) return;
    m_antialiasing->addPass();
    if (!m_antialiasing->isComplete()) return;
    develop();
    m_widget.update();
}

void LivePicture::develop() {
    m_image = m_antialiasing->develop();
    m_image.setDevicePixelRatio(pixelRatioOf(m_widget));
}

} // namespace toroscope
