#pragma once

#include <QSize>

#include <string>
#include <vector>

class QWidget;

namespace toroscope::test {

/// A line for each label, button or choice in sight that is cut short, for each word that a text
/// panel breaks, and for the window if it cannot be made as small as `room`.
std::vector<std::string> clippingIn(const QWidget& window, QSize room);

} // namespace toroscope::test
