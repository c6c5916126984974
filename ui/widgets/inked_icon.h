#pragma once

#include <QIcon>

namespace toroscope {

/// `resources/NAME.svg`, which is drawn in the light look's ink and blue, in the present look's.
QIcon inkedIcon(const QString& name);

} // namespace toroscope
