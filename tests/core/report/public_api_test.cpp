#include "core/toroscope.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

TEST(PublicApi, RunsAFileWithOverrides) {
    const TempFolder folder;
    const auto file =
        folder.write("s.toml", "dims = 8\njob = [{run = 10, size = 2}, {run = 10, size = 2}]");
    EXPECT_EQ(runScenario(file).makespan, 10);

    const Metrics torus = runScenario(file, {{"network", "torus"}, {"scale", "2"}});
    EXPECT_EQ(torus.status, "finished");
    EXPECT_EQ(torus.jobsCompleted, 2);
    EXPECT_EQ(torus.makespan, 20);
    EXPECT_EQ(torus.meanWait, 5);
    EXPECT_DOUBLE_EQ(torus.capacity.at("no-links"), 0.375);
    EXPECT_THAT(torus.warnings, testing::ElementsAre("scale has no effect with these settings"));
}

TEST(PublicApi, ReportsFailures) {
    const TempFolder folder;
    const auto file = folder.write("s.toml", R"(dims = 2
        job = [{id = "big", run = 7200, size = 2}]
        event = [{at = 1800, action = "fail-unit", target = "1,0,0"}])");
    const Metrics stuck = runScenario(file, {{"on-failure", "restart"}});
    EXPECT_EQ(stuck.status, "cannot-cope");
    EXPECT_THAT(stuck.cause, testing::HasSubstr("unit 1,0,0"));
    EXPECT_THAT(stuck.strandedJobs, testing::ElementsAre("big"));
    EXPECT_EQ(stuck.unitFailures, 1);
    EXPECT_EQ(stuck.lostUnitHours, 1);
    EXPECT_EQ(runScenario(file, {{"on-failure", "kill"}}).jobsKilled, 1);
}

TEST(PublicApi, NeedsNoFileAndThrowsStandardErrors) {
    EXPECT_EQ(runScenario({}, {{"jobs", "5"}}).jobsCompleted, 5);
    EXPECT_THROW(runScenario({}, {{"load", "heavy"}}), std::runtime_error);
}

} // namespace
} // namespace toroscope::test
