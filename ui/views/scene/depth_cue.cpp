#include "ui/views/scene/depth_cue.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

double unitsAcross(const Scene& scene) {
    return std::min(scene.viewport.width(), scene.viewport.height()) / scene.camera.scale;
}

DepthCue::DepthCue(const Scene& scene)
    : m_camera(scene.camera), m_haze(scene.skeletal ? 0.8 : 0.22) {
    const double margin = m_camera.scale * 0.6;
    m_bounds = QRectF({}, scene.viewport).adjusted(-margin, -margin, margin, margin);

    const Lattice& lattice = scene.lattice;
    m_cutting = scene.close && std::min({lattice.side(0), lattice.side(1), lattice.side(2)}) > 1;
    if (m_cutting) {
        const double closeness = std::min((kCloseSpan - unitsAcross(scene)) / 2, 1.0);
        m_front = std::lerp(1.4, 0.4, closeness);
        m_falloff = std::lerp(3.0, 1.3, closeness);
        m_back = -2.4;
        m_reach = std::max(unitsAcross(scene) * 1.06, 1.2);
        return;
    }
    double reach = 0;
    for (int axis = 0; axis < 3; ++axis)
        reach += std::abs(m_camera.toward[axis]) * lattice.halfExtent()[axis];
    m_front = m_camera.nearness({}) + reach;
    m_back = m_front - std::max(2 * reach, 10.0);
}

bool DepthCue::shows(const Vec3& point) const {
    const double nearness = m_camera.nearness(point);
    if (m_cutting && (nearness > m_front || palenessAt(point, Layer::Body) > 0.95)) return false;
    return m_bounds.contains(m_camera.project(point));
}

double DepthCue::palenessAt(const Vec3& point, Layer layer) const {
    const double nearness = m_camera.nearness(point);
    if (m_cutting) {
        const Vec3 aside = point - m_camera.target - m_camera.toward * std::max(nearness, 0.0);
        const double away = std::pow(std::sqrt(dot(aside, aside)) / m_reach, m_falloff);
        return std::min(std::max(away, nearness / m_back), 1.0);
    }
    const double depth = std::clamp((m_front - nearness) / (m_front - m_back), 0.0, 1.0);
    return layer == Layer::Body ? m_haze * depth * depth : 0;
}

} // namespace toroscope
