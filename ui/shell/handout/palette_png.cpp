#include "ui/shell/handout/palette_png.h"

#include "ui/widgets/png_writer.h"

#include <QImage>
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <vector>

namespace toroscope {
namespace {

struct UsedColour {
    QRgb rgb = 0;
    std::int64_t pixels = 0;
    int error = 1 << 20; ///< the square of its distance from its entry
    int entry = 0;
};

/// Calls `take(row, column, length, colour)` for each run of equal pixels.
template <typename Take>
void forEachRun(const QImage& image, const Take& take) {
    const int width = image.width();
    for (int row = 0; row < image.height(); ++row) {
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constScanLine(row));
        for (int first = 0, end = 0; first < width; first = end) {
            while (end < width && pixels[end] == pixels[first])
                ++end;
            take(row, first, end - first, pixels[first]);
        }
    }
}

/// Each next entry is the colour that is then shown worst, by its area and its error.
QList<QRgb> choosePalette(std::vector<UsedColour>& used, int entries) {
    QList<QRgb> palette;
    QRgb next = std::ranges::max(used, {}, &UsedColour::pixels).rgb;
    for (std::int64_t worst = 1; worst > 0 && palette.size() < entries;) {
        const QRgb added = next;
        const int entry = static_cast<int>(palette.size());
        palette << added;
        worst = 0;
        for (UsedColour& colour : used) {
            int error = 0;
            for (int shift = 0; shift < 32; shift += 8) {
                const int gap = static_cast<int>(colour.rgb >> shift & 255U) -
                                static_cast<int>(added >> shift & 255U);
                error += gap * gap;
            }
            if (error < colour.error) {
                colour.error = error;
                colour.entry = entry;
            }
            if (colour.pixels * colour.error > worst) {
                worst = colour.pixels * colour.error;
                next = colour.rgb;
            }
        }
    }
    return palette;
}

} // namespace

QByteArray palettePngOf(const QImage& image, int colours) {
    std::vector<UsedColour> used;
    std::unordered_map<QRgb, std::size_t> placeOf;
    std::vector<std::size_t> runs;
    forEachRun(image, [&](int /*row*/, int /*column*/, int length, QRgb rgb) {
        const auto [found, isNew] = placeOf.try_emplace(rgb, used.size());
        if (isNew) used.push_back({rgb});
        used[runs.emplace_back(found->second)].pixels += length;
    });
    QImage indexed(image.size(), QImage::Format_Indexed8);
    indexed.setColorTable(choosePalette(used, colours));
    const std::size_t* run = runs.data();
    forEachRun(image, [&](int row, int column, int length, QRgb /*rgb*/) {
        std::memset(indexed.scanLine(row) + column, used[*run++].entry, length);
    });
    return QByteArray::fromStdString(pngOf(indexed));
}

} // namespace toroscope
