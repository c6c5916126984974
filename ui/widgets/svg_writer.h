#pragma once

#include "ui/widgets/qt_classes.h"

#include <QByteArray>
#include <QSize>

#include <functional>

namespace toroscope {

/// What `paint` draws in `layout`, as a picture of `pixels`. The widget lends its font.
QByteArray svgOf(const QWidget& widget, const QString& title, QSize layout, QSize pixels,
                 const std::function<void(QPainter&)>& paint);

} // namespace toroscope
