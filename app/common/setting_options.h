#pragma once

#include "app/common/command.h"
#include "core/scenario/scenario.h"

namespace toroscope::cli {

/// A flag for each setting. They add what they are given to `overrides`, which must outlive them.
void addSettingOptions(std::vector<Option>& options, std::vector<Override>& overrides);

} // namespace toroscope::cli
