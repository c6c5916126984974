#pragma once

#include "ui/views/scene/sketch.h"
#include "ui/views/scene/vtk_stage.h"

#include <QImage>

#include <vector>

namespace toroscope {

/// Antialiases a still scene by averaging slightly shifted renders. Unlike multisampling, that can
/// be spread over several turns of the event loop and given up at any point.
class ProgressiveAntialiasing {
public:
    void begin(const Shot& shot, QSize pixels);
    void addPass();
    bool isComplete() const;
    /// The average of the passes so far.
    QImage develop() const;

private:
    VtkStage m_stage;
    QSize m_size;
    int m_passes = 0;
    std::span<const std::uint8_t> m_first; ///< the stage's own buffer, until it renders again
    std::vector<std::uint64_t> m_sums;     ///< three channels of 16 bits for each pixel
};

} // namespace toroscope
