#pragma once

#include "ui/model/palette.h"

#include <optional>

namespace toroscope {

/// The application's style and icon, in the light look. Needs the QApplication.
void applyTheme();
/// Dark if the desktop's own colours were, before `applyTheme` replaced them.
Look desktopLook();

/// Changes every window at once.
void setLook(Look look);
/// Scales the type in place of the look; no scale hands it back to the look.
void setPresentingType(std::optional<double> scale);

} // namespace toroscope
