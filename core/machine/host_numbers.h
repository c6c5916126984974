#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace toroscope {

/// Hosts by the names that people and logs give them: in any case, and "n1" for "n1.site.org" or
/// the other way round. A name that is spelt just so wins.
std::unordered_map<std::string, int> hostNumbersOf(std::span<const std::string> names);

/// `numbers` must be those of `names`. Empty also for a short name that several hosts have.
std::optional<int> hostNumberIn(const std::unordered_map<std::string, int>& numbers,
                                std::span<const std::string> names, std::string_view name);

} // namespace toroscope
