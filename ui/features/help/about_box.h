#pragma once

namespace toroscope {

/// The versions and the licences.
void showAboutBox(QWidget* window);

} // namespace toroscope
