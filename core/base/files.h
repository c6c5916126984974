#pragma once

#include <filesystem>
#include <string_view>

namespace toroscope {

/// Replaces the file all at once: after a failure or a crash, the old one is whole.
/// Throws InputError.
void writeAtomically(const std::filesystem::path& path, std::string_view content);

/// Whether both name one existing file, through any links.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

} // namespace toroscope
