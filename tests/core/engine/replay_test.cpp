#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/job_walk.h"
#include "core/analysis/explain/waiting.h"
#include "core/analysis/series/ticks.h"
#include "core/base/node_list.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/engine/timeline.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/variation.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/run_builder.h"
#include "tests/support/run_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// A line of four hosts, n0 to n3, on 5 March 2024.
class Replays : public testing::Test {
protected:
    /// Times are minutes and seconds after midnight.
    void logJob(std::string_view submit, std::string_view start, std::string_view elapsed,
                std::string_view nodes) {
        const auto date = [](std::string_view time) {
            return time.empty() ? "None" : fmt::format("2024-03-05T00:{}", time);
        };
        log += fmt::format("{}|{}|{}|{}|1|{}\n", ++jobs, date(submit), date(start), elapsed, nodes);
    }

    Prepared prepare(std::string_view toml) {
        Scenario scenario =
            scenarioOf(fmt::format("allocator = 'as-logged'\n{}\n{}", machine, toml));
        scenario.settings.set("workload", folder.write("log.txt", log).string());
        if (!columns.empty()) scenario.settings.set("columns", columns);
        if (!map.empty()) scenario.settings.set("node-map", folder.write("map.csv", map).string());
        LogCache logs;
        return prepareRun(scenario, logs);
    }

    History played(std::string_view toml = {}) {
        Timeline timeline(prepare(toml).setup);
        timeline.extendToEnd();
        return timeline.history();
    }

    /// "1:0-100@n[0-1]" for each stretch, in order of start.
    static std::string stretchesIn(const History& history) {
        const RunSetup& setup = *history.setup();
        std::vector<std::string> stretches;
        std::map<JobId, std::size_t> open;
        for (std::size_t index = 0; index < history.steps().size(); ++index) {
            const Step& step = history.steps()[index];
            if (step.kind == StepKind::Start) {
                open[step.job] = stretches.size();
                stretches.push_back((*setup.workload)[step.job].name + ':' +
                                    exactSeconds(step.time));
            } else if (step.releases()) {
                stretches[open[step.job]] +=
                    '-' + exactSeconds(step.time) + '@' + hostsOf(setup, *step.placement);
            }
        }
        return fmt::format("{}", fmt::join(stretches, " "));
    }

    /// None starts where or when a scheduler of ours would start it.
    void logThreeJobs() {
        logJob("00:00", "00:10", "01:40", "n[2-3]");
        logJob("00:20", "02:00", "01:00", "n[1-3]");
        logJob("00:30", "01:00", "00:30", "n1");
    }

    std::string refusal(std::string_view toml = {}) {
        return inputErrorOf([&] { prepare(toml); });
    }

    TempFolder folder;
    std::string machine = "network = 'mesh'\ndims = '4'";
    std::string map = "host,x\nn0,0\nn1,1\nn2,2\nn3,3\n";
    std::string log = "JobID|Submit|Start|Elapsed|NNodes|NodeList\n";
    std::string columns;
    int jobs = 0;
};

constexpr std::string_view kThreeAsLogged = "1:10-110@n[2-3] 3:60-90@n1 2:120-180@n[1-3]";

TEST_F(Replays, JobsRunWhenAndWhereTheLogSays) {
    logThreeJobs();
    for (const char* network : {"mesh", "grid-torus", "flat"}) {
        machine = fmt::format("network = '{}'\ndims = '4'", network);
        const History history = played("scheduler = 'fcfs'");
        EXPECT_EQ(stretchesIn(history), kThreeAsLogged) << network;
        const Summary& summary = history.ending().value();
        EXPECT_DOUBLE_EQ(summary.meanWait, (10 + 100 + 30) / 3.0);
        // Job 1 waits with 4 units free for 10 s, and job 2 with 4 from 110 to 120 s.
        EXPECT_DOUBLE_EQ(summary.capacity[static_cast<int>(Capacity::AsLogged)], 80 / 720.0);
        EXPECT_NEAR(std::reduce(summary.capacity.begin(), summary.capacity.end()), 1, 1e-12);
    }
}

TEST_F(Replays, AJobHoldsItsLoggedNodesHoweverTheTakeoverRounds) {
    logThreeJobs();
    machine = "network = 'grid-mesh'\ndims = '4'";
    const History history = played("page-size = 1");
    EXPECT_EQ(stretchesIn(history), kThreeAsLogged);
    EXPECT_DOUBLE_EQ(history.ending().value().utilization, (200 + 180 + 30) / 720.0);
}

TEST_F(Replays, ThePoliciesTakeOverAtTheFirstDepartureFromTheLog) {
    logThreeJobs();
    constexpr std::string_view kTakenOver = "1:10-110@n[2-3] 3:40-70@n0 2:110-170@n[0-2]";
    EXPECT_EQ(stretchesIn(played("takeover-at = 40")), kTakenOver);
    EXPECT_EQ(stretchesIn(played("[[event]]\nat = 40\naction = 'repair-unit'\ntarget = '0,0,0'")),
              kTakenOver);
    EXPECT_EQ(stretchesIn(played("[[job]]\nid = 9\nsubmit = 100\nrun = 5\nsize = 1")),
              "1:10-110@n[2-3] 3:60-90@n1 9:100-105@n0 2:110-170@n[0-2]");
    EXPECT_EQ(stretchesIn(played(
                  "[[event]]\nat = 60\naction = 'fail-unit'\ntarget = '1,0,0'\nduration = 5")),
              "1:10-110@n[2-3] 3:60-90@n0 2:110-170@n[0-2]");
    EXPECT_LT(prepare("unit-failure-rate = 1000").setup->replay->takeover, 1h);
}

TEST_F(Replays, ALoggedPlaceCanBeOverruled) {
    logThreeJobs();
    const History history = played(
        "[[event]]\nat = 60\naction = 'overrule-job'\ntarget = 3\npositions = [[0], [0], [0]]");
    EXPECT_EQ(stretchesIn(history), "1:10-110@n[2-3] 3:60-90@n0 2:110-170@n[0-2]");
}

TEST_F(Replays, WaitsAndStartsAreToldAsTheLogHasThem) {
    logThreeJobs();
    const History history = played();
    const auto waitAt = [&](JobId job, Time time) {
        return explainWait(history.stateAfter(history.at(time).step), job).value();
    };
    const WaitReport held = waitAt(JobId{2}, 40s);
    EXPECT_EQ(held.reason, WaitReason::AsLogged);
    EXPECT_EQ(held.sentence, "The log starts it at 2024-03-05 00:01, on n1. That place is free "
                             "now; the log does not say why the job waited.");
    const WaitReport blocked = waitAt(JobId{1}, 70s);
    EXPECT_EQ(blocked.reason, WaitReason::TooFewUnits);
    EXPECT_THAT(blocked.blockers.jobs, testing::UnorderedElementsAre(JobId{0}, JobId{2}));
    EXPECT_FALSE(blocked.reservation);
    EXPECT_THAT(reasonHistory(history, JobId{1}, history.last()),
                ElementsAre(ReasonSpan{20s, 110s, WaitReason::TooFewUnits},
                            ReasonSpan{110s, 120s, WaitReason::AsLogged}));

    const DecisionReport start =
        explainStart(history, JobLife(history, JobId{2}, history.steps().size()).starts.front());
    EXPECT_EQ(start.permission, "The log starts it now, on n1. fewest-links would choose n0.");
    EXPECT_FALSE(start.head);
}

TEST_F(Replays, AReasonChangesAtTheTakeover) {
    logThreeJobs();
    const History history = played("scheduler = 'fcfs'\ntakeover-at = 40");
    EXPECT_THAT(reasonHistory(history, JobId{2}, history.last()),
                ElementsAre(ReasonSpan{30s, 40s, WaitReason::AsLogged},
                            ReasonSpan{40s, 110s, WaitReason::QueueOrder}));
    EXPECT_EQ(explainWait(history.stateAfter(history.at(50s).step), JobId{2}).value().reason,
              WaitReason::QueueOrder);
}

TEST_F(Replays, EachFlawOfALogIsMendedOrLeftOutAndNamed) {
    logJob("00:00", "00:00", "10:02", "n[0-1]");
    logJob("00:01", "05:00", "01:00", "n1");
    logJob("00:02", "10:00", "01:00", "n0");
    logJob("00:03", "00:03", "01:00", "gpu7");
    logJob("00:04", "", "00:00", "None assigned");
    logJob("00:05", "20:00", "01:00", "n[3-");
    logJob("30:05", "30:00", "01:00", "N2,n2");
    EXPECT_EQ(stretchesIn(played()), "1:0-600@n[0-1] 3:600-660@n0 7:1800-1860@n2");
    const Prepared prepared = prepare("");
    EXPECT_THAT(
        prepared.warnings,
        ElementsAre(
            HasSubstr(
                R"(log.txt:5: job "4" cannot be placed: the node map has no host "gpu7" (it is left out; 1 more like it))"),
            HasSubstr(
                R"(log.txt:3: job "2" starts on n1 while job "1" holds it for another 5 min)"),
            HasSubstr(R"(log.txt:8: job "7" starts 5 s before it is submitted)"),
            HasSubstr(R"(log.txt:2: job "1" ends 2 s after job "3" starts on its nodes)")));
    const Workload& workload = *prepared.setup->workload;
    EXPECT_EQ(workload.recordsRead, 7);
    EXPECT_EQ(workload.skipped.at("unknown nodes"), 2);
    EXPECT_EQ(workload.skipped.at("nodes shared with another job"), 1);
}

TEST_F(Replays, ASwitchedMachineTakesOnlyWhatItCanWire) {
    machine = "network = 'torus'\ndims = '4x2'";
    columns = "size=NNodes"; // the first two jobs share a node
    map = "n0 0 0\nn1 1 0\nn2 2 0\nn3 3 0\nm0 0 1\nm1 1 1\nm2 2 1\nm3 3 1\n";
    logJob("00:00", "00:00", "01:00", "n0,m1");
    logJob("00:01", "00:01", "01:00", "n[0-1]");
    logJob("00:02", "00:02", "01:00", "n[2-3]");
    EXPECT_THAT(prepare("").warnings,
                ElementsAre(HasSubstr(R"(:2: job "1" ran on 2 units that are not a box)"),
                            HasSubstr(R"(:4: job "3" ran on units that the free links)")));
    machine = "network = 'mesh'\ndims = '4x2'\ntorus-fraction = 1";
    EXPECT_THAT(prepare("").warnings, testing::Contains(HasSubstr("wired as a mesh; 1 more")));
    machine = "network = 'grid-mesh'\ndims = '4x2'";
    EXPECT_THAT(stretchesIn(played()), testing::StartsWith("1:0-60@m1,n0 3:2-62@n[2-3]"));
}

TEST_F(Replays, WhatCannotBeReplayedIsRefused) {
    EXPECT_THAT(refusalOf("allocator = 'as-logged'"),
                HasSubstr("test.toml:1: as-logged needs a workload"));
    logThreeJobs();
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"host,x\nm,0\n", R"(log.txt:2: no job can be replayed: job "1" cannot be placed)"},
             {"host,x\nN2.example.org,0\n", R"(no host "n2", but has "N2.example.org"; write)"},
             {"host,x\n", "map.csv: the node map names no host"},
             {"host,y\nn0,0\n", "map.csv:1: "},
             {"host,x\nn0,4\n", "map.csv:2: x 4 is outside the 4x1x1 machine"},
             {"host,x\nn0,one\n", R"(map.csv:2: x "one" is not a whole number)"},
             {"host,x\nn0,0\nN0,1\n", R"(map.csv:3: host "N0" is already at 0,0,0, on line 2)"},
             {"host,x\nn0,0\nn1,0\n", R"(map.csv:3: 0,0,0 is already host "n0", on line 2)"},
             {"host,x\nn[0-1],0\n", "map.csv:2: \"n[0-1]\" is not the name of one host"},
             {"host,x,y,z,w\nn0,0,0,0,1\n", "map.csv:2: w 1 is outside"},
             {"n0,0,0,0,0\n", "map.csv:1: the 4x1x1 machine needs a host and 3 coordinates"}}) {
        map = text;
        EXPECT_THAT(refusal(), HasSubstr(cause));
    }
    log = "1 0 5 10 1 -1 -1 1 10 -1 1 1 1 1 1 1 -1 -1\n";
    EXPECT_THAT(refusal(), HasSubstr("as-logged needs each job's nodes, and log.txt has none"));
}

TEST_F(Replays, WithoutAMapHostsAreLaidOutByName) {
    map.clear();
    logJob("00:00", "00:00", "01:00", "n[9-10]");
    logJob("00:00", "00:00", "01:00", "m2,m1");
    const Prepared prepared = prepare("");
    EXPECT_THAT(prepared.warnings, ElementsAre(HasSubstr("there is no node-map")));
    EXPECT_EQ(hostOf(*prepared.setup, 0), "m1");
    EXPECT_EQ(hostOf(*prepared.setup, 3), "n10");
    logJob("00:01", "00:01", "01:00", "n11");
    EXPECT_THAT(refusal(), HasSubstr("log.txt:4: by this job the log names more hosts"));
}

TEST_F(Replays, ANodeMapReadsHoweverItWasSaved) {
    const MachinePtr grid = machineFor(Network::GridMesh, {3, 2});
    for (const char* text :
         {"host,x,y\na,2,1\nb,0,0\n",
          "\xEF\xBB\xBFRack 7\r\nY;Host name;X\r\n1;a;2\r\n\r\n0;b;0\r\n",
          "a\t2\t1\nb\t0\t0\na\t2\t1\n", "NodeName,Coordinates\na,\"2,1\"\nb,0x0\n"}) {
        const NodeMap hosts(folder.write("map.csv", text), *grid);
        EXPECT_EQ(hosts.unitOf("A"), 5) << text;
        EXPECT_EQ(hosts.hostOf(0), "b");
        EXPECT_EQ(hosts.hostOf(1), "");
    }
}

TEST_F(Replays, AListOfHostsReadsBackAsTheSameHosts) {
    const std::vector<std::string> names{"nid008", "nid009", "nid010", "nid012",
                                         "n9",     "n10",    "login",  "r1n1"};
    map = "host,x\n";
    for (std::size_t unit = 0; unit < names.size(); ++unit)
        map += fmt::format("{},{}\n", names[unit], unit);
    const NodeMap hosts(folder.write("map.csv", map), *machineFor(Network::Flat, {8}));
    const std::string list = hosts.hostsOf(std::array{0, 1, 2, 3, 4, 5, 6, 7});
    EXPECT_EQ(list, "login,n[9-10],nid[008-010,012],r1n1");
    EXPECT_THAT(hostNames(list), testing::UnorderedElementsAreArray(names));
}

TEST_F(Replays, HostsPaddedInDifferentWaysAreNotRunTogether) {
    const std::vector<std::string> names{"n", "n8", "n09", "n10", "n011", "n099", "n100"};
    const std::string list = NodeMap::inNameOrder(names).hostsOf(std::array{0, 1, 2, 3, 4, 5, 6});
    EXPECT_EQ(list, "n,n[8,09-10,011,099-100]");
    EXPECT_THAT(hostNames(list), testing::UnorderedElementsAreArray(names));
}

TEST_F(Replays, ThePeriodAndTheTakeoverMayBeDates) {
    logThreeJobs();
    EXPECT_EQ(prepare("takeover-at = '2024-03-06 00:01'").setup->replay->takeover, 24h + 1min);
    EXPECT_EQ(stretchesIn(played("from = '2024-03-05T00:00:20'\nto = '2024-03-05 00:00:30'")),
              "2:120-180@n[1-3]");
    EXPECT_THAT(refusal("from = '2024-03-06'"), HasSubstr("to 30 (2024-03-05 00:00:30)"));
    EXPECT_THAT(refusal("from = '05/03/2024'"), HasSubstr("or a date such as"));
    EXPECT_THAT(refusal("to = '2024-03-05T10:00:00+01:00'"), HasSubstr("has a time zone"));
    log = "submit,start,run,nodelist\n0,0,10,n1\n";
    EXPECT_THAT(refusal("takeover-at = '2024-03-05'"), HasSubstr("the workload has none"));
}

TEST_F(Replays, ASweepTakesNoDateForARange) {
    sweep::Variation variation{.key = "takeover-at"};
    variation.addValues("2024-03-05 10:20");
    variation.addValues("10:30:10");
    ASSERT_EQ(variation.levels.size(), 4U);
    EXPECT_EQ(variation.levels[0].name, "2024-03-05 10:20:00");
}

TEST_F(Replays, TheClockAndTheChartsShowDates) {
    logThreeJobs();
    const RunSetupPtr setup = prepare("").setup;
    EXPECT_EQ(clockText(*setup, 27 * 24h + 61s), "2024-04-01 00:01:01");
    for (const Time time : {Time(0), Time(90s), Time(30h)})
        EXPECT_EQ(parseClock(*setup, clockText(*setup, time)), time);
    EXPECT_EQ(parseClock(*setup, "09:30"), 9h + 30min);
    const auto labels = [&](Time from, Time to) {
        std::vector<std::string> texts;
        for (const auto& tick : series::timeTicks({}, from, to, 3, calendarOf(*setup)))
            texts.push_back(tick.label);
        return texts;
    };
    EXPECT_THAT(labels(0h, 36h), ElementsAre("5 Mar", "12:00", "6 Mar", "12:00"));
    EXPECT_THAT(labels(1h, 3h + 1min), ElementsAre("5 Mar 01:00", "02:00", "03:00"));
}

// The sample, with an event at a random time, under each allocator that can take over.
TEST(Replay, ThePastStandsAndEveryMomentCanBeExplained) {
    Scenario sample = openScenario(sourceDir() / "samples/replay/tuesday.toml").scenario;
    Random random(1, "takeovers");
    for (const Network network : {Network::MultiTorus, Network::GridTorus}) {
        sample.settings.set("network",
                            network == Network::GridTorus ? "grid-torus" : "multi-torus");
        Timeline logged(setupOf(sample));
        logged.extendToEnd();
        for (const AllocatorEntry& allocator : machineFor(network, {1})->kind().allocators) {
            SCOPED_TRACE(allocator.name);
            Scenario scenario = sample;
            const Time at = 7h + std::chrono::minutes(random.between(0, 240));
            scenario.settings.set("takeover", allocator.name);
            scenario.events.push_back(
                {.at = at, .action = Action::FailUnit, .target = "z=0", .duration = 1h});
            Timeline branch(setupOf(scenario), logged);
            branch.extendToEnd();
            const History& history = branch.history();
            EXPECT_EQ(history.ending().value().jobsCompleted, 25);
            for (std::size_t index = 0; index < history.steps().size(); ++index) {
                const Step& step = history.steps()[index];
                if (step.time < at) {
                    ASSERT_EQ(textOf(step), textOf(logged.history().steps()[index]));
                }
                if (canWalk(*history.setup(), step)) walkStep(history, index);
                Simulation state = history.stateAfter(index);
                if (const auto& head = state.queue().head()) explainWait(state, head->job);
                ASSERT_EQ(textOf(state.step().value()), textOf(step));
                if (step.kind != StepKind::Start) continue;
                const DecisionReport report = explainStart(history, index);
                EXPECT_EQ(step.startedBy == StartedBy::Log, step.time < at);
                EXPECT_TRUE(step.time < at || report.weighing.answer == *step.placement);
            }
        }
    }
}

} // namespace
} // namespace toroscope::test
