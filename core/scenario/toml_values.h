#pragma once

#include "core/machine/placement.h"
#include "core/scenario/toml_section.h"

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// What all our TOML files spell the same way. Whatever reads throws InputError.

namespace toroscope {

/// As UTF-8 with plain line endings. `kind` is what it should be: "a lesson".
std::string readTomlFile(const std::filesystem::path& path, std::string_view kind);
/// Writes `text` only if `parse` takes it. TOML cannot hold everything, such as a file name that is
/// not UTF-8.
void saveTomlFile(const std::filesystem::path& path, std::string_view text,
                  const std::function<void()>& parse);
/// Refuses a `format` above `newest`.
void checkFormat(const TomlSection& top, int newest);

Orders tomlPositions(std::string_view key, const toml::node& node);
std::string asTomlPositions(const Orders& positions);
std::string asTomlString(std::string_view text);
/// Text of several lines stays so, for whoever goes on to edit the file.
std::string asTomlProse(std::string_view text);
std::string asTomlList(std::span<const std::string> items,
                       std::string (*spell)(std::string_view) = asTomlString);
/// `value` is already spelled as TOML.
std::string tomlLine(std::string_view key, std::string_view value);
/// Moves the tables of `text` under the table `path`. Each value must be on one line.
std::string tomlTablesUnder(std::string_view path, std::string_view text);

} // namespace toroscope
