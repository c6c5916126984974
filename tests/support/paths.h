#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace toroscope::test {

std::filesystem::path sourceDir();

/// A real log, from $TOROSCOPE_WORKLOADS or the folder set at configure time. They are not ours to
/// ship, so a test skips when this is empty.
std::optional<std::filesystem::path> realLog(std::string_view name);

inline constexpr std::string_view kSdscLog = "SDSC-SP2-1998-4.2-cln.swf.gz";
inline constexpr std::string_view kCtcLog = "CTC-SP2-1996-3.1-cln.swf.gz";

} // namespace toroscope::test
