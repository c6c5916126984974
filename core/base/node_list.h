#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The two ways in which logs say where a job ran.

namespace toroscope {

inline constexpr std::size_t kMostListedNodes = 1U << 20;

/// Batsim's "0-3 8 10-11", in order; commas may separate too. Empty if `text` is anything else,
/// such as host names. Throws InputError past kMostListedNodes.
std::optional<std::vector<int>> resourceNumbers(std::string_view text);

/// "a,b" for a list as Python or SQL prints it: "['a', 'b']", "[a b]" or "{a,b}". Anything else is
/// unchanged.
std::string plainNodeList(std::string text);

/// Slurm's "nid[001-004,009],r[1-2]n[1-8]", in order. Throws InputError.
std::vector<std::string> hostNames(std::string_view text);
/// How many those are, without spelling them out. Throws InputError.
std::size_t hostNameCount(std::string_view text);
/// The other way: "nid[001-004,009],login1".
std::string hostListText(std::span<const std::string_view> hosts);

/// Of a list in either form. Throws InputError.
std::size_t listedNodeCount(std::string_view text);

} // namespace toroscope
