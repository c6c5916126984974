#pragma once

#include <exception>
#include <string>

namespace toroscope {

inline constexpr const char* kOutOfMemory = "out of memory";

/// A new thread needs memory for its stack, so one that cannot start counts too.
bool isOutOfMemory(const std::exception& error);

/// For any exception that reaches the user: the message of bad input, "out of memory", or
/// "internal error: ..." for a fault of ours.
std::string errorText(const std::exception& error);

} // namespace toroscope
