#pragma once

#include "core/machine/machine.h"

#include <utility>
#include <vector>

namespace toroscope {

/// The pairs of hosts that stand next to each other, the lower first: along a torus or a ring, and
/// one above or beside the other in racks and leaves. None on a machine that is no cluster.
std::vector<std::pair<int, int>> neighbouringHosts(const Machine& machine);

} // namespace toroscope
