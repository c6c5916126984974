#pragma once

#include <QByteArray>

class QImage;

namespace toroscope {

/// A PNG of the `colours` that matter most, up to 256. The views' pictures look the same, and take
/// a third of the room and the time. Qt's own reduction would dither them.
QByteArray palettePngOf(const QImage& image, int colours = 256);

} // namespace toroscope
