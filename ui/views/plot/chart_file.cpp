#include "ui/views/plot/chart_file.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/model/palette.h"
#include "ui/views/charts/plot_style.h"
#include "ui/widgets/png_writer.h"
#include "ui/widgets/svg_writer.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QScopeGuard>

namespace toroscope {
namespace {

/// A chart on its page.
class ChartSheet {
public:
    ChartSheet(const SavableChart& chart, const ChartFormat& format)
        : m_chart(chart), m_format(format), m_inches(format.page.sizeIn(LengthUnit::Inches)),
          m_layout(m_inches * 72 / format.page.textPoints * chart.font.pixelSize()) {
        format.page.check();
    }

    /// After drawing.
    const QString& problem() const { return m_problem; }

    QImage image(QSize pixels) {
        QImage image(pixels, QImage::Format_RGB32);
        QPainter painter(&image);
        paint(painter, pixels.width() / m_layout.width());
        return image;
    }

    std::string png() {
        constexpr int kMostPixels = 8192;
        const QSize pixels = m_format.page.pixels();
        if (const int side = std::max(pixels.width(), pixels.height()); side > kMostPixels)
            throw InputError("a side of the PNG would be " + withCommas(side) +
                             " pixels, and the limit is " + withCommas(kMostPixels) +
                             "; lower the resolution");
        QImage picture = image(pixels);
        const int dotsPerMetre = qRound(m_format.page.dpi / 0.0254);
        picture.setDotsPerMeterX(dotsPerMetre);
        picture.setDotsPerMeterY(dotsPerMetre);
        return pngOf(picture);
    }

    std::string pdf() {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        QPdfWriter writer(&buffer);
        writer.setTitle(m_chart.title);
        writer.setCreator("Toroscope");
        writer.setPageSize(QPageSize(m_inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        QPainter painter(&writer);
        paint(painter, writer.resolution() * m_inches.width() / m_layout.width());
        painter.end();
        return buffer.data().toStdString();
    }

    std::string svg(const QWidget& widget) {
        // Qt takes the size in whole dots, so these are hundredths of a millimetre.
        constexpr int kDotsPerInch = 2540;
        return svgOf(widget, m_chart.title, m_layout, (m_inches * kDotsPerInch).toSize(),
                     kDotsPerInch, [this](QPainter& painter) { paint(painter, 1); })
            .toStdString();
    }

private:
    void paint(QPainter& painter, double scale) {
        const auto restore = qScopeGuard([usual = presentLook()] { useColoursOf(usual); });
        if (m_format.onWhite) useColoursOf(Look::Light);
        painter.scale(scale, scale);
        painter.fillRect(QRectF({}, m_layout + QSizeF(2, 2) / scale), colours().paper);
        QRect room(0, 0, static_cast<int>(m_layout.width()), static_cast<int>(m_layout.height()));
        if (m_format.caption == CaptionPlace::Inside) paintWords(painter, room);
        const int line = QFontMetrics(m_chart.font).height();
        QString lack = "the chart itself";
        if (room.height() >= 5 * line && room.width() >= 8 * line) {
            painter.translate(room.topLeft());
            lack = m_chart.paint(painter, room.size(), m_format.units);
        }
        if (!lack.isEmpty())
            m_problem = "there is no room for " + lack + "; choose a larger size or smaller text";
    }

    /// Leaves in `room` what lies between the title and the caption.
    void paintWords(QPainter& painter, QRect& room) const {
        const QRect inside = room - QMargins(8, 6, 8, 6);
        QRect used;
        painter.setPen(colours().ink);
        painter.setFont(plot::emphasised(m_chart.font));
        painter.drawText(inside, Qt::TextWordWrap, m_chart.title, &used);
        if (!m_chart.title.isEmpty()) room.setTop(used.bottom());
        painter.setPen(colours().mutedInk);
        painter.setFont(m_chart.font);
        painter.drawText(inside, Qt::TextWordWrap | Qt::AlignBottom, m_chart.caption, &used);
        if (!m_chart.caption.isEmpty()) room.setBottom(used.top() - 2);
    }

    const SavableChart& m_chart;
    const ChartFormat& m_format;
    QSizeF m_inches;
    QSizeF m_layout; ///< in the pixels of the chart's font
    QString m_problem;
};

} // namespace

QString SavableChart::text() const {
    const bool isOpen = !title.isEmpty() && !QString(".?!").contains(title.back());
    return (title + (isOpen ? ". " : " ") + caption).trimmed();
}

ChartProof proofOf(const SavableChart& chart, const ChartFormat& format, QSize pixels) {
    ChartSheet sheet(chart, format);
    const QImage image = sheet.image(format.page.size.scaled(pixels, Qt::KeepAspectRatio).toSize());
    return {image, sheet.problem()};
}

std::filesystem::path captionPathOf(const std::filesystem::path& chart) {
    return std::filesystem::path(chart).concat(".caption.txt");
}

void saveChart(const SavableChart& chart, const ChartFormat& format,
               const std::filesystem::path& path, const QWidget& widget) {
    const std::string bytes = blaming({path.string()}, [&] {
        ChartSheet sheet(chart, format);
        const std::string extension = lowerCase(path.extension().string());
        if (extension != ".png" && extension != ".pdf" && extension != ".svg")
            throw InputError("a chart's name must end in .svg, .pdf or .png");
        std::string drawn = extension == ".png"   ? sheet.png()
                            : extension == ".pdf" ? sheet.pdf()
                                                  : sheet.svg(widget);
        if (!sheet.problem().isEmpty()) throw InputError(sheet.problem().toStdString());
        return drawn;
    });
    writeAtomically(path, bytes);
    if (format.caption == CaptionPlace::Beside)
        writeAtomically(captionPathOf(path), chart.text().toStdString() + '\n');
}

} // namespace toroscope
