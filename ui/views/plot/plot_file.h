#pragma once

#include "ui/views/plot/plot.h"
#include "ui/widgets/qt_classes.h"

#include <filesystem>

namespace toroscope {

/// As SVG, PDF or PNG, by the extension, and the same whatever the window's size. The widget
/// lends its font. Throws InputError.
void savePlot(const Plot& plot, const std::filesystem::path& path, const QWidget& widget);

} // namespace toroscope
