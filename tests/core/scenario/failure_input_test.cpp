#include "core/engine/batch.h"
#include "core/machine/names.h"
#include "tests/support/bad_input.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// The event's table starts on line 3.
std::string withOneEvent(std::string_view machine, std::string_view action,
                         std::string_view target) {
    return fmt::format("{}\njobs = 1\n[[event]]\nat = 5\naction = '{}'\ntarget = '{}'\n", machine,
                       action, target);
}

std::vector<std::string> partsStruckBy(std::string_view action, std::string_view target,
                                       std::string_view machine = "dims = '3x2x1'") {
    const auto setup = setupOf(withOneEvent(machine, action, target));
    std::vector<std::string> names;
    for (const PartId part : setup->events.at(0).parts.ids())
        names.push_back(setup->machine->partName(part));
    return names;
}

TEST(FailureInput, SettingsFillTheModel) {
    EXPECT_EQ(setupOf("jobs = 1")->failures, (FailureModel{.repairTime = 336h}));
    EXPECT_EQ(
        setupOf("jobs = 1\nfailure-rate = 0.002\nunit-failure-rate = 0.5\nrepair-hours = 1.5\n"
                "checkpoint-interval = 600\nseed = 7")
            ->failures,
        (FailureModel{0.002, 0.5, 90min, 600s, OnFailure::Resume, 7}));
    EXPECT_EQ(setupOf("jobs = 1\non-failure = 'restart'")->failures.onFailure, OnFailure::Restart);
    EXPECT_EQ(setupOf("jobs = 1\non-failure = 'kill'")->failures.onFailure, OnFailure::Kill);
}

TEST(FailureInput, LinksNeverFailOnFlatOrCrossbar) {
    for (const char* network : {"flat", "crossbar"}) {
        const Scenario scenario =
            scenarioOf(fmt::format("network = '{}'\nfailure-rate = 1\njobs = 1", network));
        EXPECT_EQ(setupOf(scenario)->failures.linkRate, 0);
        EXPECT_THAT(scenario.idleSettingWarnings(),
                    ElementsAre(StartsWith("test.toml:2: failure-rate has no effect")));
    }
}

TEST(FailureInput, TargetsNameParts) {
    using testing::UnorderedElementsAre;
    EXPECT_THAT(partsStruckBy("fail-link", "x:1,0:0-1b"), ElementsAre("x:1,0:0-1b"));
    EXPECT_THAT(partsStruckBy("repair-link", "X: 1,0: 0"),
                UnorderedElementsAre("x:1,0:0-1", "x:1,0:0-1b", "x:1,0:0-2"));
    EXPECT_EQ(partsStruckBy("fail-link", "x:0,0").size(), 5U);
    // Three in each x line, and all three of the y line.
    EXPECT_EQ(partsStruckBy("fail-link", "x=0").size(), 9U);
    EXPECT_THAT(partsStruckBy("fail-unit", "2,1,0"), ElementsAre("2,1,0"));
    EXPECT_THAT(partsStruckBy("drain-unit", "y:2,0"), ElementsAre("2,0,0", "2,1,0"));
    EXPECT_THAT(partsStruckBy("repair-unit", "y=1"), ElementsAre("0,1,0", "1,1,0", "2,1,0"));
    EXPECT_THAT(partsStruckBy("fail-unit", "511", "network = 'flat'\ndims = 512"),
                ElementsAre("511"));
}

TEST(FailureInput, AnOutageIsForGoodUnlessItHasADuration) {
    const std::string toml = withOneEvent("", "drain-unit", "0,0,0");
    EXPECT_EQ(setupOf(toml)->events.at(0).duration, std::nullopt);
    EXPECT_EQ(setupOf(toml + "duration = 0.25")->events.at(0).duration, 250ms);
}

TEST(FailureInput, RefusalsNameTheLineAndTheValidForm) {
    const std::vector<std::array<std::string, 3>> cases{
        {withOneEvent("network = 'torus'", "fail-link", "x:0,0:1-2"),
         "3:", "Line x:0,0 has 0-1, 0-2, 1-3"},
        {withOneEvent("", "fail-link", "0,0,0"), "3:", "name a link as x:0,0:0-1"},
        {withOneEvent("", "repair-link", "x:8,0:0-1"), "3:", R"(no link "x:8,0:0-1")"},
        {withOneEvent("", "fail-unit", "8,0,0"), "3:", "name a unit from 0,0,0 to 7,7,7"},
        {withOneEvent("", "drain-unit", "0,0"), "3:", R"(no unit "0,0")"},
        {withOneEvent("network = 'flat'", "fail-link", "z=0"), "3:", "a flat machine has no links"},
        {withOneEvent("network = 'crossbar'", "fail-link", "z=0"), "3:", "links never fail"},
        {withOneEvent("", "fail-unit", "z=0") + "duration = -1", "7:", "out of range"},
        {withOneEvent("", "repair-unit", "z=0") + "duration = 1",
         "7:", R"(unknown key "duration")"},
        {"failure-rate = 1001", "1:", "from 0 to 1000"},
        {"on-failure = 'resum'", "1:", R"(did you mean "resume"?)"},
        {"mean-run = 1e6\nfailure-rate = 1000", "2:", "lower the rate"},
    };
    for (const auto& [toml, line, cause] : cases)
        EXPECT_THAT(refusalOf(toml),
                    testing::AllOf(StartsWith("test.toml:" + line), HasSubstr(cause)))
            << toml;
}

TEST(FailureInput, NoAcceptedRunOutlastsTheClock) {
    const auto longestJobs = [](int count) {
        std::string toml = "dims = 1\nevent = [{at = 1e11, action = 'fail-unit', target = '0,0,0', "
                           "duration = 1e11}]\n";
        for (int job = 0; job < count; ++job)
            toml += "[[job]]\nsubmit = 1e11\nrun = 1e11\nsize = 1\n";
        return toml;
    };
    EXPECT_EQ(runToEnd(setupOf(longestJobs(40))).summary.makespan, 41e11);
    EXPECT_THAT(refusalOf(longestJobs(41)), HasSubstr("the run times add up to 4.1e+12 s"));

    const std::string random =
        "unit-failure-rate = 1e-4\nrepair-hours = 1e7\non-failure = 'restart'\n";
    const Summary givenUp = runToEnd(setupOf(random + longestJobs(40))).summary;
    EXPECT_EQ(givenUp.status, RunStatus::CannotCope);
    EXPECT_EQ(givenUp.makespan, 40e11);
}

} // namespace
} // namespace toroscope::test
