#include "tests/support/scenario_text.h"

#include "core/scenario/scenario_file.h"

namespace toroscope::test {

Scenario scenarioOf(std::string_view toml) {
    return parseScenario(toml, "test.toml").scenario;
}

RunSetupPtr setupOf(const Scenario& scenario) {
    LogCache logs;
    return prepareRun(scenario, logs).setup;
}

RunSetupPtr setupOf(std::string_view toml) {
    return setupOf(scenarioOf(toml));
}

} // namespace toroscope::test
