#pragma once

#include <QString>

class QWidget;

namespace toroscope {

struct Snapshot;

/// What a picture shows, for someone who cannot see it. `run` is null unless it is of a machine.
QString altTextOf(const QWidget& picture, const Snapshot* run);

} // namespace toroscope
