#pragma once

#include <QPointF>
#include <QSize>

#include <cstdint>
#include <memory>
#include <span>

namespace toroscope {

struct Shot;

/// Renders scenes with VTK: a renderer, a camera and one actor for each layer.
///
/// It draws off screen. One OpenGL widget would make Qt compose the whole window through OpenGL at
/// every repaint of any panel, which in software costs more than the scene does.
class VtkStage {
public:
    /// Only where `openGlProblem` finds none.
    VtkStage();
    ~VtkStage();

    void load(const Shot& shot, QSize pixels);
    /// The loaded scene, shifted by a fraction of a pixel: RGBA, bottom row first.
    std::span<const std::uint8_t> render(QPointF shift);

private:
    struct Pipeline;
    std::unique_ptr<Pipeline> m_pipeline;
};

} // namespace toroscope
