#include "ui/widgets/svg_writer.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QWidget>

namespace toroscope {

QByteArray svgOf(const QWidget& widget, const QString& title, QSizeF layout, QSize pixels, int dpi,
                 const std::function<void(QPainter&)>& paint) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(dpi);
    generator.setSize(pixels);
    generator.setViewBox(QRectF({}, layout));
    // Qt 6.4 writes the title as it is, markup and all.
    generator.setTitle(QString(title).remove('<').remove('&'));
    generator.setDescription("Made with Toroscope");
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    // Qt names the font by an alias that browsers and slide programs do not know.
    const auto family = [](const QString& name) {
        return ("font-family=\"" + name + '"').toUtf8();
    };
    return QByteArray(buffer.data())
        .replace(family(widget.font().family()),
                 family('\'' + widget.fontInfo().family().toHtmlEscaped() + "', sans-serif"));
}

} // namespace toroscope
