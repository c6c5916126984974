#include "core/engine/job_colours.h"
#include "core/engine/timeline.h"
#include "tests/support/played_run.h"
#include "tests/support/scenario_text.h"

#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

constexpr auto kFirstSample = "network = 'multi-torus'\njobs = 4000\nload = 1\nseed = 1";

/// Goes unit by unit, by coordinates.
bool touchingJobsShareAColour(const Machine& machine, const std::vector<int>& holders,
                              const JobColours& colours) {
    for (PartId unit = 0, count = machine.unitCount(); unit < count; ++unit) {
        for (int axis = 0, stride = 1; holders[unit] >= 0 && axis < 3; ++axis, stride *= 8) {
            const int other = unit / stride % 8 < 7 ? holders[unit + stride] : -1;
            if (other >= 0 && other != holders[unit] &&
                colours.of(static_cast<JobId>(other)) ==
                    colours.of(static_cast<JobId>(holders[unit])))
                return true;
        }
    }
    return false;
}

TEST(JobColours, TouchingJobsSeldomShareOneInTheFirstSample) {
    const PlayedRun run(kFirstSample);
    const History& history = run.history();
    const Machine& machine = *history.setup()->machine;
    std::vector<int> holders(machine.unitCount(), -1);
    int moments = 0;
    int clashes = 0;
    for (std::size_t index = 0; index < history.steps().size(); ++index) {
        const Step& step = history.steps()[index];
        if (!step.placement) continue;
        for (const PartId unit : step.placement->units())
            holders[unit] = step.releases() ? -1 : static_cast<int>(indexOf(step.job));
        ++moments;
        clashes += touchingJobsShareAColour(machine, holders, history.colours()) ? 1 : 0;
    }
    RecordProperty("clashes", clashes);
    EXPECT_EQ(moments, 8000);
    EXPECT_LT(clashes, 0.02 * moments);
}

TEST(JobColours, JobsInRacksSideBySideHaveDifferentOnes) {
    constexpr int kRack = 4;
    const PlayedRun run("cluster = 'racks:64x4'\njobs = 600\nload = 1\njob-size = 2");
    const History& history = run.history();
    std::vector<int> colours(history.setup()->machine->unitCount(), -1);
    int clashes = 0;
    for (std::size_t index = 0; index < history.steps().size(); ++index) {
        const Step& step = history.steps()[index];
        if (!step.placement) continue;
        const int colour = step.releases() ? -1 : history.colours().of(step.job);
        for (const PartId unit : step.placement->units())
            for (const PartId other : {unit - kRack, unit + kRack, unit - 1, unit + 1})
                if (colour >= 0 && other >= 0 && other < std::ssize(colours))
                    clashes += colours[other] == colour ? 1 : 0;
        for (const PartId unit : step.placement->units())
            colours[unit] = colour;
    }
    EXPECT_EQ(clashes, 0);
}

TEST(JobColours, AreTheSameAfterSeekingAndInABranchUntilItParts) {
    const std::string base = "dims = '4x4x4'\njobs = 900\nload = 1\nfailure-rate = 0.05\n";
    PlayedRun run(base);
    Timeline stepped(run.history().setup());
    while (!stepped.history().complete()) {
        stepped.extend(97);
        stepped.seek(stepped.history().after(stepped.history().steps().size() / 3));
    }
    const Time parting = run.history().after(2000).time;
    Timeline branch(
        setupOf(base + "[[event]]\naction = 'fail-unit'\ntarget = 'z=0'\nduration = 600\nat = " +
                std::to_string(toSeconds(parting) + 1)),
        run.timeline());
    branch.extendToEnd();
    for (std::size_t index = 0; index < run.history().steps().size(); ++index) {
        const Step& step = run.history().steps()[index];
        if (step.kind != StepKind::Start) continue;
        const int colour = run.history().colours().of(step.job);
        ASSERT_EQ(stepped.history().colours().of(step.job), colour);
        ASSERT_TRUE(step.time > parting || branch.history().colours().of(step.job) == colour);
    }
}

} // namespace
} // namespace toroscope::test
