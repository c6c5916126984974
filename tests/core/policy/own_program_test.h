#pragma once

#include "core/engine/timeline.h"
#include "core/policy/external/fault.h"
#include "tests/support/own_program.h"
#include "tests/support/scenario_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {

/// Runs real Python programs as allocators.
class OwnProgramTest : public testing::Test {
protected:
    /// Job 1 is pinned to x = 1 and 2 of a line, so the first question is about job 2.
    static constexpr std::string_view kTwoOnALine = R"(network = "mesh"
dims = "6x1x1"
job = [{id = 1, run = 100, shape = "2x1x1", positions = [[1, 2], [0], [0]]},
       {id = 2, submit = 10, run = 50, shape = "2x1x1"}]
)";
    static constexpr std::string_view kTwoOnAGrid = R"(network = "grid-mesh"
dims = "4x2"
job = [{id = 1, run = 100, size = 2}, {id = 2, submit = 10, run = 50, size = 2}]
)";

    Scenario scenarioWith(std::string_view toml, const std::string& program) {
        folder.write("mine.py", program);
        Scenario scenario = scenarioOf(toml);
        useCommand(scenario, "python3 -S mine.py", folder.path(), &errors);
        return scenario;
    }

    static History historyOf(const Scenario& scenario) {
        Timeline timeline(setupOf(scenario));
        timeline.extendToEnd();
        return timeline.history();
    }

    static ProgramFault faultOf(const Scenario& scenario) {
        const auto fault = historyOf(scenario).ending()->fault;
        return fault ? *fault : ProgramFault{.text = "(no fault)"};
    }

    ProgramFault faultOf(std::string_view toml, std::string_view body) {
        return faultOf(scenarioWith(toml, pythonAllocator(body)));
    }

    TempFolder folder;
    std::string errors;
};

} // namespace toroscope::test
