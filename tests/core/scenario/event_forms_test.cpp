#include "core/engine/replay/replay.h"
#include "core/scenario/part_event.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"
#include "tests/support/bad_input.h"
#include "tests/support/machines.h"
#include "tests/support/paths.h"
#include "tests/support/run_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Targets, RangesAndListsNameUnits) {
    const MachinePtr flat = machineFor(Network::Flat, {2000});
    const auto onFlat = [&](std::string_view target) {
        return targetUnits(*flat, nullptr, target).ids();
    };
    EXPECT_EQ(onFlat("All").size(), 2000U);
    EXPECT_EQ(onFlat("0-99").size(), 100U);
    for (const auto* list : {"1,3-4,12", "1 3 - 4 12", "12; 1, 3-4", " 1,3,4,4,12 "})
        EXPECT_THAT(onFlat(list), ElementsAre(1, 3, 4, 12)) << list;
    EXPECT_THAT(onFlat("5,0"), ElementsAre(0, 5));
    EXPECT_THAT(inputErrorOf([&] { onFlat("1,024"); }), HasSubstr("thousands"));
    EXPECT_THAT(inputErrorOf([&] { onFlat("9-2"); }), HasSubstr("runs backwards"));
    EXPECT_THAT(inputErrorOf([&] { onFlat("0-2000"); }), HasSubstr("from 0 to 1999"));
    EXPECT_THAT(inputErrorOf([&] { onFlat("nid[1-2]"); }), HasSubstr("only in a replay"));

    for (const Network network : {Network::MultiTorus, Network::GridTorus}) {
        const MachinePtr cube = machineFor(network, {8, 8, 8});
        const auto named = [&](std::string_view target) {
            return targetUnits(*cube, nullptr, target);
        };
        EXPECT_EQ(named("z=2-4").count(), 192);
        EXPECT_EQ(named("z=2-4"), named("z=2, z=3; Z = 4"));
        EXPECT_EQ(named("z=2-4"), named("0-7, 0-7, 2-4"));
        EXPECT_THAT(named("0-1,0,6-7 3,3,3").ids(), ElementsAre(219, 384, 385, 448, 449));
        for (const auto* wrong : {"z=2-8", "w=0-1", "0-1,0", "0-8,0,0", "z=-1", ""})
            EXPECT_THROW(named(wrong), InputError) << wrong;
    }
}

TEST(Targets, ADashStillNamesALink) {
    const MachinePtr ring = machineFor(Network::GridTorus, {10});
    EXPECT_EQ(targetLinks(*ring, nullptr, "0-9").count(), 1);
    EXPECT_EQ(targetUnits(*ring, nullptr, "0-9").count(), 10);
    EXPECT_THROW(targetLinks(*ring, nullptr, "0-5"), InputError);
    for (const Network network : {Network::MultiTorus, Network::GridTorus}) {
        const MachinePtr cube = machineFor(network, {4, 4, 4});
        EXPECT_EQ(targetLinks(*cube, nullptr, "all").count(), cube->linkCount());
        EXPECT_EQ(targetLinks(*cube, nullptr, "z=1-2"), targetLinks(*cube, nullptr, "z=1,z=2"));
    }
    const MachinePtr line = machineFor(Network::Mesh, {4, 1, 1});
    EXPECT_EQ(targetLinks(*line, nullptr, "x:0,0:0-1, x:0,0:2-3").count(), 2);
}

TEST(Durations, AreTakenWhereverSecondsAre) {
    EXPECT_EQ(secondsFrom("span", "7d"), 168h);
    EXPECT_EQ(secondsFrom("span", "1-12:00:00"), 36h);
    EXPECT_EQ(scenarioOf("warm-up = '90min'").text("warm-up"), "5400");
    EXPECT_EQ(scenarioOf("to = '1h 30min'").text("to"), "5400");
    EXPECT_THAT(refusalOf("warm-up = '1:30'"), HasSubstr("a duration such as 90min"));
    EXPECT_THAT(refusalOf("mean-run = '99999d'"), HasSubstr("out of range"));
}

/// The sample replay, of 5 March 2024, with these events.
Scenario tuesdayWith(const std::string& events) {
    return parseScenario("dims = '4x4x2'\nworkload = 'tuesday.sacct'\nallocator = 'as-logged'\n"
                         "node-map = 'nodes.csv'\n" +
                             events,
                         "test.toml", sourceDir() / "samples/replay")
        .scenario;
}

TEST(EventTimes, DatesDaysAndHostsMeanTheSameOnceSaved) {
    for (const std::string at : {"'2024-03-05 10:30'", "2024-03-05T10:30:00", "'day 0 10:30'",
                                 "'10h 30min'", "10:30:00", "37800"}) {
        SCOPED_TRACE(at);
        const Scenario scenario =
            tuesdayWith(fmt::format("[[event]]\naction = 'maintenance'\ntarget = ['NID[001-002]', "
                                    "'3,3,1']\nduration = '2h'\nannounced = 2024-03-05\nat = {0}\n"
                                    "[[event]]\naction = 'submit-job'\nrun = 1\nsize = 1\nat = {0}",
                                    at));
        const RunSetupPtr setup = setupOf(scenario);
        const TimedEvent& window = setup->events.at(0);
        EXPECT_EQ(window.at, 37800s);
        EXPECT_EQ(window.duration, 2h);
        EXPECT_EQ(window.announced, 0s);
        EXPECT_THAT(window.parts.ids(), ElementsAre(0, 1, 31));
        EXPECT_EQ(setup->workload->jobs.back().submit, 37800s);
        EXPECT_EQ(timedEventOf(scenario.events[0], *setup), window);
        EXPECT_EQ(setupOf(scenarioText(scenario, "/"))->events, setup->events);
    }
}

TEST(EventTimes, WhatCouldMeanTwoThingsIsRefused) {
    const auto failureAt = [](const std::string& at, const std::string& target = "all") {
        return "[[event]]\naction = 'fail-unit'\ntarget = '" + target + "'\nat = " + at;
    };
    const auto onTuesday = [](const std::string& events) {
        return inputErrorOf([&] { setupOf(tuesdayWith(events)); });
    };
    EXPECT_THAT(refusalOf(failureAt("2024-03-05")), HasSubstr("the workload has none"));
    EXPECT_THAT(refusalOf(failureAt("'04:10'")), HasSubstr("test.toml:4: at"));
    EXPECT_THAT(onTuesday(failureAt("'05/03/2024'")), HasSubstr("year first"));
    EXPECT_THAT(onTuesday(failureAt("2024-03-05T10:00:00Z")), HasSubstr("time zone"));
    EXPECT_THAT(onTuesday(failureAt("2024-03-04")), HasSubstr("before the log's clock starts"));
    EXPECT_THAT(onTuesday(failureAt("5", "nid[031-033]")), HasSubstr(R"(no host "nid033")"));
    Scenario stretched = tuesdayWith("load = 0.5\n" + failureAt("2024-03-06"));
    stretched.settings.unset("allocator");
    EXPECT_THAT(inputErrorOf([&] { setupOf(stretched); }), HasSubstr("off their dates"));
}

TEST(EventTimes, AReplayFollowsItsLogUntilAStartWouldRunIntoTheWindow) {
    const RunSetupPtr setup = setupOf(tuesdayWith(
        "event = [{at = 'day 0 14:00', action = 'maintenance', target = 'all', duration = '1h'}]"));
    const Time takeover = setup->replay->takeover;
    EXPECT_GT(takeover, 7h);
    EXPECT_LT(takeover, 14h);
    const RunResult result = runToEnd(setup);
    EXPECT_EQ(result.summary.jobFailures, 0);
    EXPECT_EQ(result.summary.status, RunStatus::Finished);
    for (const Holding& holding : holdingsOf(result.steps))
        EXPECT_TRUE(holding.start >= takeover ||
                    holding.start == setup->replay->startOf(holding.job).time);
}

} // namespace
} // namespace toroscope::test
