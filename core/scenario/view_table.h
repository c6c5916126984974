#pragma once

#include "core/scenario/saved_view.h"

#include <string_view>

// The keys of [view] that make a SavedView.

namespace toroscope {

class TomlSection;

std::vector<std::string_view> savedViewKeys();
/// Throws InputError.
SavedView readSavedView(const TomlSection& table);
/// Leaves out what is at its default.
std::string savedViewLines(const SavedView& view);

} // namespace toroscope
