#pragma once

#include <QString>

namespace toroscope {

/// Plain words for a row or a column whose label begins so; empty for an unknown one.
QString meaningOf(const QString& label);

} // namespace toroscope
