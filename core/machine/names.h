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
/// A unit is "3,0,7"; a link is "x:0,7:2-4", with "b" or "c" after further parallel ones.
/// On a grid, a link is its two nodes, the + way: "3,0-4,0".
std::string partName(const Machine& machine, PartId part);
std::string nodeName(const Grid& grid, PartId node);
/// The node that it leaves comes first.
std::string directedLinkName(const Grid& grid, DirectedLink link);
/// "node" on a grid, and "unit" elsewhere.
std::string_view unitNoun(const Machine& machine);
/// "unit 3,0,7" or "link x:0,7:2-4"
std::string partPhrase(const Machine& machine, PartId part);
/// The first few by name: "unit 1,0,0, link x:0,0:0-1 and 5 more".
std::string partNames(const Machine& machine, const std::vector<PartId>& parts);
/// "x:0,7"
std::string lineName(LineId line);
/// "x:0,7:2"
std::string switchName(LineId line, int position);
/// "z=3"
std::string planeName(int axis, int position);
/// "2-4" or "0-1b"
std::string linkName(const LineLink& link);

} // namespace toroscope
