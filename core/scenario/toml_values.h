#pragma once

#include "core/machine/placement.h"
#include "core/scenario/toml_section.h"

#include <filesystem>

// What scenarios, lessons and homework spell the same way. Whatever reads throws InputError.

namespace toroscope {

/// As UTF-8 with plain line endings. `kind` is what it should be: "a lesson".
std::string readTomlFile(const std::filesystem::path& path, std::string_view kind);
/// Refuses a `format` above `newest`.
void checkFormat(const TomlSection& top, int newest);

Orders tomlPositions(std::string_view key, const toml::node& node);
std::string asTomlPositions(const Orders& positions);
std::string asTomlString(std::string_view text);

} // namespace toroscope
