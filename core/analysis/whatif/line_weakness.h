#pragma once

#include "core/machine/switched/wiring_table.h"

#include <optional>

namespace toroscope {

/// A smallest set of a line's links whose failure leaves no mesh or torus of `size` units anywhere
/// on the otherwise empty line. No links if there is none to begin with; empty if no failure can
/// do it, as for one unit or on a crossbar.
std::optional<LinkMask> fewestFailures(const Line& line, const WiringTable& table, int size,
                                       Topology topology);

} // namespace toroscope
