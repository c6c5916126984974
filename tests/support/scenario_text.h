#pragma once

#include "core/scenario/prepare.h"

namespace toroscope::test {

/// Messages call the text "test.toml".
Scenario scenarioOf(std::string_view toml);
RunSetupPtr setupOf(const Scenario& scenario);
RunSetupPtr setupOf(std::string_view toml);

} // namespace toroscope::test
