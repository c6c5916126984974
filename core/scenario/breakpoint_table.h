#pragma once

#include "core/scenario/saved_view.h"
#include "core/scenario/toml_section.h"

#include <span>

// The `breakpoints` of a `[view]`: a list of tables such as { when = "job-starts", job = "12" }.

namespace toroscope {

/// Throws InputError, with the line at fault.
std::vector<SavedView::Stop> readBreakpoints(const toml::node& list, const Origin& origin);
/// On one line.
std::string asTomlBreakpoints(std::span<const SavedView::Stop> stops);

} // namespace toroscope
