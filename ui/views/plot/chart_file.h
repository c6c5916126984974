#pragma once

#include "ui/views/plot/chart_format.h"
#include "ui/widgets/qt_classes.h"

#include <QFont>
#include <QImage>

#include <filesystem>
#include <functional>

namespace toroscope {

/// A chart that can be drawn at any size and in any units.
struct SavableChart {
    QString title;
    QString caption; ///< what a reader needs, such as the meaning of the error bars
    bool hasTimes = false;
    bool hasShares = false;
    /// Sized in pixels. The drawing is scaled so that this font has the page's size of text.
    QFont font;
    /// Draws it with no title or caption. Returns what there was no room for, if anything.
    std::function<QString(QPainter&, QSize, const ChartUnits&)> paint;

    /// The title and the caption as one paragraph.
    QString text() const;
};

struct ChartProof {
    QImage image;
    QString problem; ///< why it would not be saved; empty if it would
};

/// As it would be saved, but within `pixels`. Throws InputError for a page that cannot be.
ChartProof proofOf(const SavableChart& chart, const ChartFormat& format, QSize pixels);

/// For "waits.pdf", "waits.pdf.caption.txt".
std::filesystem::path captionPathOf(const std::filesystem::path& chart);

/// As SVG, PDF or PNG, by the extension, and the caption's file if the format asks for one. The
/// widget lends its font's family. Throws InputError.
void saveChart(const SavableChart& chart, const ChartFormat& format,
               const std::filesystem::path& path, const QWidget& widget);

} // namespace toroscope
