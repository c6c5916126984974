#pragma once

#include "ui/widgets/qt_classes.h"

#include <QByteArray>
#include <QSizeF>

#include <functional>

namespace toroscope {

/// What `paint` draws in `layout`, as a picture of `pixels` at `dpi`. The widget lends its font.
QByteArray svgOf(const QWidget& widget, const QString& title, QSizeF layout, QSize pixels, int dpi,
                 const std::function<void(QPainter&)>& paint);

} // namespace toroscope
