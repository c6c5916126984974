#pragma once

#include <QVariantAnimation>

#include <functional>

namespace toroscope {

/// An eased movement from 0 to 1.
class Glide {
public:
    Glide() : Glide(QEasingCurve::InOutCubic) {}
    explicit Glide(QEasingCurve::Type pace) {
        m_animation.setStartValue(0.0);
        m_animation.setEndValue(1.0);
        m_animation.setEasingCurve(pace);
        QObject::connect(&m_animation, &QVariantAnimation::valueChanged,
                         [this](const QVariant& share) {
                             if (m_step) m_step(share.toDouble());
                         });
    }

    /// With no time to take, it steps straight to 1.
    void start(int milliseconds, std::function<void(double)> step) {
        stop();
        if (milliseconds == 0) {
            step(1);
            return;
        }
        m_animation.setDuration(milliseconds);
        m_animation.start();
        m_step = std::move(step);
    }
    void stop() {
        m_animation.stop();
        m_step = nullptr;
    }
    void finish() {
        if (isRunning()) m_animation.setCurrentTime(m_animation.duration());
    }
    void advance(int milliseconds) {
        if (isRunning()) m_animation.setCurrentTime(m_animation.currentTime() + milliseconds);
    }
    bool isRunning() const { return m_animation.state() == QAbstractAnimation::Running; }

private:
    std::function<void(double)> m_step;
    QVariantAnimation m_animation;
};

/// How long units take to change places between physical and ring order, in both pictures.
inline constexpr int kRingGlideMs = 900;

} // namespace toroscope
