#pragma once

#include <QImage>

#include <string>

namespace toroscope {

/// The bytes of a PNG file. Throws InputError.
std::string pngOf(const QImage& image);

} // namespace toroscope
