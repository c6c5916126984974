#pragma once

#include "ui/model/palette.h"

namespace toroscope {

/// The application's style and icon, in the light look. Needs the QApplication.
void applyTheme();
/// Dark if the desktop's own colours were, before `applyTheme` replaced them.
Look desktopLook();

/// Changes every window at once.
void setLook(Look look);
/// The largest type, whatever the look.
void setPresentingType(bool presenting);

} // namespace toroscope
