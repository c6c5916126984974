#pragma once

#include "ui/views/scene/scene.h"

#include <QRectF>

namespace toroscope {

/// How many units would fit across the shorter side of the view.
double unitsAcross(const Scene& scene);

/// Gives a parallel projection its depth: far things are paler. Close up, all fades but what is
/// round the camera's target, and what is in front of it is cut away, so that the inside of a cube
/// can be visited.
class DepthCue {
public:
    /// The camera is close when fewer units than this fit across the view.
    static constexpr double kCloseSpan = 4.3;

    explicit DepthCue(const Scene& scene);

    /// Whether a unit at this point is on screen, and neither cut away nor lost in the distance.
    bool shows(const Vec3& point) const;
    /// How far to fade something at this point towards the background.
    double palenessAt(const Vec3& point, Layer layer) const;

private:
    Camera m_camera;
    QRectF m_bounds;
    bool m_cutting;
    double m_front; ///< as Camera::nearness
    double m_back;
    double m_haze; ///< how pale the very back is
    double m_falloff = 1;
    double m_reach = 0; ///< close up, how far from the target anything is seen
};

} // namespace toroscope
