#include "ui/views/scene/progressive_antialiasing.h"

#include <array>

namespace toroscope {
namespace {

/// In sixteenths of a pixel. No two share a row or column, as in 8× multisampling.
constexpr std::array<QPoint, 8> kPassShifts{
    {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}}};

std::uint64_t widenedPixel(const std::uint8_t* rgba) {
    return std::uint64_t{rgba[0]} << 32 | std::uint64_t{rgba[1]} << 16 | rgba[2];
}

} // namespace

void ProgressiveAntialiasing::begin(const Shot& shot, QSize pixels) {
    m_stage.load(shot, pixels);
    m_size = pixels;
    m_passes = 0;
}

void ProgressiveAntialiasing::addPass() {
    // Most frames never get a second pass, so the sums are begun only now.
    if (m_passes == 1) {
        m_sums.resize(m_first.size() / 4);
        for (std::size_t pixel = 0; pixel < m_sums.size(); ++pixel)
            m_sums[pixel] = widenedPixel(m_first.data() + 4 * pixel);
    }
    const auto rgba = m_stage.render(QPointF(kPassShifts[m_passes]) / 16);
    if (m_passes++ == 0) {
        m_first = rgba;
        return;
    }
    for (std::size_t pixel = 0; pixel < m_sums.size(); ++pixel)
        m_sums[pixel] += widenedPixel(rgba.data() + 4 * pixel);
}

bool ProgressiveAntialiasing::isComplete() const {
    return m_passes == std::ssize(kPassShifts);
}

QImage ProgressiveAntialiasing::develop() const {
    QImage image(m_size, QImage::Format_RGB32);
    const std::uint64_t reciprocal = (0x10000 + m_passes - 1) / m_passes;
    const auto mean = [reciprocal](std::uint64_t sum) {
        return static_cast<int>((sum & 0xFFFF) * reciprocal >> 16);
    };
    const int width = m_size.width();
    for (int row = 0; row < m_size.height(); ++row) {
        auto* out = reinterpret_cast<QRgb*>(image.scanLine(m_size.height() - 1 - row));
        if (m_passes == 1) {
            const std::uint8_t* in = m_first.data() + 4 * row * width;
            for (int column = 0; column < width; ++column, in += 4)
                out[column] = 0xFF000000U | in[0] << 16 | in[1] << 8 | in[2];
        } else {
            const std::uint64_t* in = m_sums.data() + row * width;
            for (int column = 0; column < width; ++column, ++in)
                out[column] = qRgb(mean(*in >> 32), mean(*in >> 16), mean(*in));
        }
    }
    return image;
}

} // namespace toroscope
