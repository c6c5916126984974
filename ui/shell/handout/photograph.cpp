#include "ui/shell/handout/photograph.h"

#include "ui/model/palette.h"
#include "ui/shell/handout/album.h"
#include "ui/shell/handout/picture_text.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/picture/borrowed_size.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/scene/stage_view.h"

#include <QImage>
#include <QPainter>
#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace toroscope {
namespace {

/// Its lettering can still be read when a phone shrinks it to 344 pixels.
constexpr int kPhotographWidth = 440;
constexpr int kPatchColours = 40;

QSize photographSizeOf(const QWidget& widget, bool dropsRows) {
    constexpr int kUsualHeight = 410;
    // With this much height, a grid's insets stand above it, and leave it the whole width.
    constexpr int kAmpleHeight = 530;
    constexpr int kLeastHeight = 190;
    const QSize hint = widget.sizeHint();
    if (qobject_cast<const GridView*>(&widget) != nullptr)
        return {kPhotographWidth, dropsRows ? kAmpleHeight : kAmpleHeight - 50};
    if (qobject_cast<const StageView*>(&widget) != nullptr)
        return {kPhotographWidth, dropsRows ? kAmpleHeight : kUsualHeight};
    // At its very least width, a diagram's words may be cut.
    if (hint.isEmpty())
        return {std::max(kPhotographWidth, widget.minimumSizeHint().width() + 48), kUsualHeight};
    return {kPhotographWidth, std::clamp(hint.height() * kPhotographWidth / hint.width() + 50,
                                         kLeastHeight, kUsualHeight)};
}

/// Of the widget's rows, those that are near something drawn.
std::vector<int> rowsWorthKeeping(const QImage& image, int ratio) {
    constexpr int kMargin = 12;
    const int height = image.height() / ratio;
    const QRgb blank = image.pixel(0, 0);
    std::vector<bool> keeps(height);
    for (int line = 0; line < image.height(); ++line) {
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constScanLine(line));
        const std::size_t bytes = (image.width() - 1) * sizeof(QRgb);
        if (pixels[0] == blank && std::memcmp(pixels, pixels + 1, bytes) == 0) continue;
        std::fill(keeps.begin() + std::max(line / ratio - kMargin, 0),
                  keeps.begin() + std::min(line / ratio + kMargin, height), true);
    }
    std::vector<int> rows;
    for (int row = 0; row < height; ++row)
        if (keeps[row] || row == 0) rows.push_back(row);
    return rows;
}

QImage withOnlyRows(const QImage& image, const std::vector<int>& rows, int ratio) {
    QImage cut(image.width(), static_cast<int>(rows.size()) * ratio, image.format());
    for (int line = 0; line < cut.height(); ++line)
        std::memcpy(cut.scanLine(line),
                    image.constScanLine(rows[line / ratio] * ratio + line % ratio),
                    image.bytesPerLine());
    return cut;
}

/// Transparent but for the tiles that differ, or lie so near that a browser would blend them.
QImage patchOver(const QImage& first, const QImage& image) {
    constexpr int kTile = 24;
    QImage patch(image.size(), QImage::Format_ARGB32);
    patch.fill(0);
    for (int top = 0; top < image.height(); top += kTile) {
        for (int left = 0; left < image.width(); left += kTile) {
            const QRect tile = QRect(left, top, kTile, kTile) & image.rect();
            const QRect around = tile.adjusted(-3, -3, 3, 3) & image.rect();
            const qsizetype offset = around.x() * qsizetype{4};
            bool differs = false;
            for (int row = around.top(); row <= around.bottom() && !differs; ++row)
                differs = std::memcmp(first.constScanLine(row) + offset,
                                      image.constScanLine(row) + offset,
                                      around.width() * sizeof(QRgb)) != 0;
            for (int row = tile.top(); differs && row <= tile.bottom(); ++row)
                std::memcpy(patch.scanLine(row) + left * sizeof(QRgb),
                            image.constScanLine(row) + left * sizeof(QRgb),
                            tile.width() * sizeof(QRgb));
        }
    }
    return patch;
}

void mapTargets(const PartView& view, std::span<const PartId> targets, const std::vector<int>& rows,
                QJsonObject& block) {
    constexpr int kCell = 8;
    QJsonArray spots;
    for (const PartId part : targets) {
        const QPoint spot = view.screenPositionOf(part);
        const auto row = std::ranges::lower_bound(rows, spot.y()) - rows.begin();
        const bool isSeen = view.rect().contains(spot) && view.partAt(spot) == part;
        spots.append(isSeen ? QJsonArray{spot.x(), static_cast<int>(row)} : QJsonValue());
    }
    if (std::ranges::all_of(std::as_const(spots),
                            [](const QJsonValue& spot) { return spot.isNull(); }))
        return;
    std::vector<std::pair<int, int>> runs;
    for (std::size_t y = kCell / 2; y < rows.size(); y += kCell) {
        for (int x = kCell / 2; x < view.width(); x += kCell) {
            const auto part = view.partAt(QPointF(x, rows[y]));
            const auto found = part ? std::ranges::find(targets, *part) : targets.end();
            const int index =
                found == targets.end() ? -1 : static_cast<int>(found - targets.begin());
            if (runs.empty() || runs.back().first != index) runs.emplace_back(index, 0);
            ++runs.back().second;
        }
    }
    QJsonArray map;
    for (const auto& [index, cells] : runs)
        map << index << cells;
    block["spots"] = spots;
    block["map"] = map;
    block["cell"] = kCell;
}

} // namespace

QJsonObject photograph(QWidget& widget, const Sitting& sitting, Album& album) {
    const double ratio = sitting.ratio;
    const BorrowedSize borrowed(widget, photographSizeOf(widget, sitting.rows != nullptr));
    const ExportRatio exporting(*widget.window(), ratio);
    QImage image(widget.size() * ratio, QImage::Format_RGB32);
    image.fill(colours().background);
    image.setDevicePixelRatio(ratio);
    {
        // The children of any other picture are its buttons.
        const bool isStage = qobject_cast<StageView*>(&widget) != nullptr;
        QPainter painter(&image);
        widget.render(&painter, {}, {}, isStage ? QWidget::DrawChildren : QWidget::RenderFlags());
    }
    std::vector<int> rows(widget.height());
    std::iota(rows.begin(), rows.end(), 0);
    if (sitting.rows != nullptr) {
        if (sitting.rows->empty()) *sitting.rows = rowsWorthKeeping(image, qRound(ratio));
        rows = *sitting.rows;
        image = withOnlyRows(image, rows, qRound(ratio));
    }
    if (sitting.first != nullptr && sitting.first->isNull()) *sitting.first = image;
    QJsonObject block{{"picture", album.addPicture(sitting.first ? *sitting.first : image)},
                      {"width", widget.width()},
                      {"height", static_cast<int>(rows.size())},
                      {"alt", altTextOf(widget, sitting.run)}};
    if (sitting.first != nullptr)
        block["patch"] = album.addPicture(patchOver(*sitting.first, image), kPatchColours);
    if (const auto* view = qobject_cast<PartView*>(&widget); view && !sitting.targets.empty())
        mapTargets(*view, sitting.targets, rows, block);
    return block;
}

} // namespace toroscope
