#pragma once

#include "core/scenario/study.h"
#include "core/scenario/toml_section.h"

namespace toroscope {

/// Reads a table that holds what a scenario file does, with `view` in place of its own.
Study readStudySection(const TomlSection& top, const std::optional<TomlSection>& view,
                       const std::filesystem::path& folder);

} // namespace toroscope
