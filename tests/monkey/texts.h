#pragma once

#include "core/base/random.h"

#include <QString>

namespace toroscope::test {

/// Often `example` with other numbers; else what suits another entry, or none. The numbers are
/// small or absurd, since one in between asks for hours of work. No path leaves the current folder.
QString textToType(const QString& example, Random& random);

} // namespace toroscope::test
