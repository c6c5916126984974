#pragma once

#include "core/machine/machine.h"

#include <string>
#include <string_view>

namespace toroscope {

inline constexpr std::string_view kAxisNames = "xyzwvuts";

char axisName(int axis);
std::string_view topologyName(Topology topology);
/// "8x8x8", or with another separator such as "×".
std::string dimsText(const Dims& dims, std::string_view separator = "x");
/// "unit 3,0,7" or "link x:0,7:2-4"
std::string partPhrase(const Machine& machine, PartId part);
/// The first few by name: "unit 1,0,0, link x:0,0:0-1 and 5 more".
std::string partNames(const Machine& machine, const std::vector<PartId>& parts);
/// "z=3"
std::string planeName(int axis, int position);
} // namespace toroscope
