#pragma once

#include <string>

// The reference to every setting, made from the settings table.

namespace toroscope {

/// For a terminal.
std::string settingsText();
/// The whole of docs/settings.md.
std::string settingsMarkdown();

} // namespace toroscope
