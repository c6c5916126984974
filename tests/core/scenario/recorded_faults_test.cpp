#include "core/engine/batch.h"
#include "core/scenario/input_files.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/run_files.h"
#include "core/workload/fault_list.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>

namespace toroscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RecordedFaults : public testing::Test {
protected:
    Prepared prepare(std::string_view list) {
        scenario.settings.set("faults", folder.write("faults.txt", list).string());
        return prepareRun(scenario, logs);
    }
    /// "units@start+duration", in seconds.
    std::vector<std::string> eventsOf(std::string_view list) {
        const RunSetupPtr setup = prepare(list).setup;
        std::vector<std::string> texts;
        for (const TimedEvent& event : setup->events)
            texts.push_back(fmt::format("{}@{}+{}", fmt::join(event.parts.ids(), ","),
                                        exactSeconds(event.at),
                                        event.duration ? exactSeconds(*event.duration) : "ever"));
        return texts;
    }
    std::string refusal(std::string_view list) {
        return inputErrorOf([&] { prepare(list); });
    }

    TempFolder folder;
    LogCache logs;
    Scenario scenario =
        scenarioOf("network = 'flat'\ndims = 8\njob = [{submit = 100, run = '2d', size = 4}]");
};

TEST_F(RecordedFaults, TimesCountFromTheFirstSubmissionHoweverTheyAreWritten) {
    for (const auto* list :
         {"node,start,end\n5,5400,\n1-2,3600,5400\n",
          "Faults\r\nHost;Start (h);Duration (min)\r\n1-2;1;30\r\n5;1,5;\r\n",
          "target\tstart_time\tduration\n1-2\t1h\t00:30:00\n5\t90min\tnever\n",
          "node,start,end\n\"1,2\",13/03/2024 01:00,13/03/2024 01:30\n5,13/03/2024 01:30,\n"})
        EXPECT_THAT(eventsOf(list), ElementsAre("1,2@3700+1800", "5@5500+ever")) << list;
}

TEST_F(RecordedFaults, ANodeIsDownWhileAnyOfItsFaultsLasts) {
    const auto event = [](double day, std::string_view type) {
        return fmt::format(R"({{"node_id": 7, "event_time": {}, "event_type": "fault_{}"}})", day,
                           type);
    };
    const Prepared prepared = prepare(
        fmt::format("[{}, {}, {}, {}, {}, {}]", event(0.25, "start"), event(0.5, "start"),
                    event(0.75, "end"), event(1, "end"), event(1.75, "start"), event(30, "start")));
    const RunResult result = runToEnd(prepared.setup);
    EXPECT_NEAR(result.summary.capacity[static_cast<int>(Capacity::Down)], (0.75 + 0.25) / 2 / 8,
                1e-12);
    EXPECT_THAT(result.warnings, testing::IsEmpty());
    EXPECT_THAT(refusal('[' + event(1, "end") + ']'), HasSubstr("no fault_start"));
}

TEST_F(RecordedFaults, UnknownNodesEachGetAUnitOfTheirOwnByTheSeed) {
    const auto* const list = "node,start,duration\nn[1-7],0,1\nother,5,1\nN1,9,1\n";
    const Prepared prepared = prepare(list);
    const auto& events = prepared.setup->events;
    EXPECT_EQ(events[0].parts.count(), 7);
    EXPECT_FALSE(events[0].parts.intersects(events[1].parts));
    EXPECT_TRUE(events[0].parts.intersects(events[2].parts));
    EXPECT_THAT(prepared.warnings,
                ElementsAre(HasSubstr("the seed draws a unit for each (8 of 8)")));
    std::set<std::vector<std::string>> draws;
    for (const auto* seed : {"1", "2", "3", "1"}) {
        scenario.settings.set("seed", seed);
        draws.insert(eventsOf(list));
    }
    EXPECT_EQ(draws.size(), 3U);
}

TEST_F(RecordedFaults, WhatIsAmbiguousOrWrongIsRefusedWithItsLine) {
    for (const auto& [list, cause] : std::vector<std::pair<const char*, const char*>>{
             {"node,start,end\n1,0,5\nn2,0,5", R"(:3: this run knows "1", but not "n2")"},
             {"node,start,end\nn[1-9],0,5", ":2: the list names more nodes"},
             {"node,start,end\n8,0,5", ":2: this 8 machine has no unit"},
             {"node,start,end\n1,9,5", ":2: the fault ends before it starts"},
             {"node,start,end\n1,03/05/2024,04/05/2024", "either of two days"},
             {"node,start,end\n1,2024-03-05,500", "not like the times before it"},
             {"node,start,end\n1,45356.25,45356.5", "as a spreadsheet counts them"},
             {"node,start (d),duration\n1,2,3", "has no unit"},
             {"node,start,finsh\n1,2,3", ":1: there is no column end or duration"},
             {"1,2,3", "no row has the titles"},
             {"[\n{\"node_id\": 1, \"event_type\": \"fault_start\"}]",
              ":2: this event has no event_time"}})
        EXPECT_THAT(refusal(list), HasSubstr(cause));
    scenario = scenarioOf("network = 'grid-mesh'\ndims = 8");
    EXPECT_THAT(refusal("target,start,end\n3-4,0,5"), HasSubstr("a link or a range"));
    EXPECT_EQ(prepare("link,start,end\n3-4,0,5").setup->events.at(0).action, Action::FailLink);
}

TEST_F(RecordedFaults, AReplayTakesThemByItsOwnHostsAndDates) {
    scenario = openScenario(sourceDir() / "samples/replay/tuesday.toml").scenario;
    scenario.settings.set("faults", (sourceDir() / "samples/replay/faults.csv").string());
    const RunSetupPtr setup = setupOf(scenario);
    EXPECT_EQ(setup->events.at(0).at, std::chrono::minutes(9 * 60 + 12));
    EXPECT_THAT(setup->events.at(1).parts.ids(), ElementsAre(24, 25, 26, 27));
    // The first job comes at 06:02:02.
    EXPECT_THAT(
        eventsOf(
            "node,start,end\nnid001,2024-03-01,2024-03-02\nnid002,2024-03-04,2024-03-05 07:02:02"),
        ElementsAre("1@21722+3600"));
}

TEST_F(RecordedFaults, TheListIsAnInputLikeTheLog) {
    const auto digests = [&] {
        sweep::RunFiles files;
        files.add(scenario);
        return files.digests();
    };
    prepare("node,start,end\n1,0,5");
    const std::string before = digests();
    prepare("node,start,end\n1,0,6");
    EXPECT_NE(digests(), before);
    EXPECT_THAT(scenarioText(scenario, folder.path()), HasSubstr("faults = \"faults.txt\""));
    EXPECT_THAT(inputFilesOf(Study(scenario)), testing::Contains(folder / "faults.txt"));
}

TEST_F(RecordedFaults, TheInfiniteHbdTraceHasItsPublishedCounts) {
    const auto path = realLog("gpu/infinitehbd-faults.json");
    if (!path) GTEST_SKIP() << "the trace is not here";
    const FaultList list = readFaultList(*path);
    double hours = 0;
    for (const RecordedFault& fault : list.faults)
        hours += toSeconds(fault.duration.value()) / 3600;
    EXPECT_EQ(list.faults.size(), 584U);
    EXPECT_NEAR(hours / 584, 133, 0.5);
}

} // namespace
} // namespace toroscope::test
