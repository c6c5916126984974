#include "ui/views/plot/plot_file.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/views/picture/signs.h"
#include "ui/views/plot/plot_picture.h"
#include "ui/widgets/png_writer.h"
#include "ui/widgets/svg_writer.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QWidget>

namespace toroscope {
namespace {

constexpr QSize kSavedPlotSize(720, 450);

std::string plotPng(const PlotPicture& picture) {
    constexpr int kPixelRatio = 3;
    QImage image(kSavedPlotSize * kPixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(kPixelRatio);
    {
        QPainter painter(&image);
        picture.paint(painter);
    }
    return pngOf(image);
}

QByteArray plotPdf(const PlotPicture& picture, const QString& title) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("Toroscope");
    writer.setResolution(96);
    writer.setPageSize(
        QPageSize(QSizeF(kSavedPlotSize) / 96, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    picture.paint(painter);
    painter.end();
    return buffer.data();
}

} // namespace

void savePlot(const Plot& plot, const std::filesystem::path& path, const QWidget& widget) {
    const PlotPicture picture(plot, kSavedPlotSize, sizedFont(widget.font(), 13));
    const std::string extension = lowerCase(path.extension().string());
    std::string bytes;
    if (extension == ".png") {
        bytes = plotPng(picture);
    } else if (extension == ".pdf") {
        bytes = plotPdf(picture, plot.title).toStdString();
    } else if (extension == ".svg") {
        bytes = svgOf(widget, plot.title, kSavedPlotSize, kSavedPlotSize, [&](QPainter& painter) {
                    picture.paint(painter);
                }).toStdString();
    } else {
        throw InputError({path.string()}, "a chart's name must end in .svg, .pdf or .png");
    }
    writeAtomically(path, bytes);
}

} // namespace toroscope
