#pragma once

#include <QImage>
#include <QTimer>

#include <functional>
#include <memory>

class QWidget;

namespace toroscope {

class ProgressiveAntialiasing;
struct Shot;

/// What VTK renders for a widget: rough while things move, and smoothed at rest.
class LivePicture {
public:
    /// `shot` gives the scene, which may be rough until `buildStill` has been called.
    LivePicture(QWidget& widget, std::function<Shot()> shot, std::function<void()> buildStill);
    ~LivePicture();

    void invalidate() { m_stale = true; }
    /// Renders anew if the picture is out of date, and says whether it did. Needs OpenGL.
    bool refresh();
    /// Smooths a fresh picture at once.
    void finish();
    const QImage& image() const { return m_image; }
    QSize pixelSize() const;

private:
    bool isFresh() const { return !m_stale && m_image.size() == pixelSize(); }
    void refine();
    void develop();

    QWidget& m_widget;
    std::function<Shot()> m_shot;
    std::function<void()> m_buildStill;
    std::unique_ptr<ProgressiveAntialiasing> m_antialiasing;
    QImage m_image;
    bool m_stale = true;
    QTimer m_refineTimer;
};

} // namespace toroscope
