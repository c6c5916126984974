#include "core/engine/logged_figures.h"
#include "core/engine/timeline.h"
#include "core/report/report.h"
#include "core/report/swf_out.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/windows.h"
#include "core/toroscope.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/run_builder.h"
#include "tests/support/run_text.h"
#include "tests/support/scenario_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

namespace toroscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(StuckRuns, EndAtTheLastFinishAndCountStrandedWaits) {
    RunBuilder run(machineFor(Network::Flat, {4}), "out-of-order");
    run.add(0, 100, nodesOf(2));
    run.add(10, 50, nodesOf(4));
    run.act(5, Action::FailUnit, "3");
    run.act(5000, Action::FailUnit, "2"); // keeps the clock going
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_EQ(summary.status, RunStatus::CannotCope);
    EXPECT_EQ(summary.makespan, 100);
    EXPECT_EQ(summary.utilization, 0.5);
    EXPECT_EQ(summary.meanWait, (0 + 4990) / 2.0);
    EXPECT_EQ(summary.p95Wait, 4990);
    EXPECT_EQ(summary.meanTurnaround, (100 + 4990) / 2.0);
    EXPECT_EQ(summary.meanRunning, 100);
    EXPECT_EQ(summary.unitFailures, 2);

    Timeline timeline(run.setup());
    timeline.extendToEnd();
    EXPECT_EQ(textOf(*timeline.history().ending()), textOf(summary));
    EXPECT_EQ(timeline.history().ending()->p95Wait, 4990);

    run.add(400, 50, nodesOf(4));
    EXPECT_EQ(runToEnd(run.setup()).summary.makespan, 400) << "the last arrival is later";
}

TEST(StuckRuns, WithNoTimeBeforeTheirLastArrivalAreMeasuredUntilTheyStop) {
    RunBuilder run(machineFor(Network::Flat, {4}));
    run.add(0, 100, nodesOf(4));
    run.act(30, Action::FailUnit, "3");
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_EQ(summary.makespan, 30);
    EXPECT_EQ(summary.utilization, 1);
}

TEST(StuckRuns, DoNotLookBetterThanTheRunWithoutFailures) {
    const TempFolder folder;
    const auto pages = folder.write("pages.toml", "network = 'grid-torus'\ndims = '16x16x16'\n"
                                                  "page-size = 2\npage-order = 'hilbert'\n"
                                                  "pattern = 'near-neighbour'\n"
                                                  "comm-fraction = 0.2\nload = 0.7\n");
    const Metrics failing = runScenario(pages, {{"unit-failure-rate", "0.001"}});
    EXPECT_EQ(failing.status, "cannot-cope");
    EXPECT_NEAR(failing.utilization, 0.61, 0.01);
    EXPECT_GT(failing.meanWait, runScenario(pages).meanWait);
}

TEST(LongTails, AreShownApart) {
    RunBuilder run(machineFor(Network::Flat, {4}));
    run.add(0, 100, nodesOf(4));
    run.add(100, 1, nodesOf(4));
    EXPECT_THAT(summaryTable(*run.setup(), runToEnd(run.setup()).summary),
                Not(HasSubstr("last arrival")));

    run.add(101, 899, nodesOf(1));
    const Summary summary = runToEnd(run.setup()).summary;
    EXPECT_DOUBLE_EQ(summary.utilization, (404 + 899) / 4000.0);
    EXPECT_EQ(summary.utilizationToLastArrival, 1);
    EXPECT_THAT(summaryTable(*run.setup(), summary),
                testing::ContainsRegex("to the last arrival +100.00%"));
}

TEST(JobsOut, PairsEachStartWithItsOwnNodes) {
    RunBuilder run(machineFor(Network::Flat, {3}));
    run.add(0, 100, nodesOf(1)); // on node 0 until 30, and on node 1 from 40
    run.add(0, 40, nodesOf(2));
    run.act(30, Action::FailUnit, "0");
    std::ostringstream csv;
    writeJobsCsv(csv, *run.setup(), runToEnd(run.setup()).steps);
    EXPECT_THAT(csv.str(), HasSubstr(",outcome,first_starting_time,total_execution_time\n"));
    EXPECT_THAT(csv.str(), HasSubstr(",1,40,70,110,40,110,1.1,1,1,0,,,2,finished,0,100\n"));
}

TEST(SavedDefaults, GoOnFollowingTheOtherSettings) {
    const std::string saved = scenarioText(scenarioOf("dims = '4x4x4'"), {});
    for (const Setting& changed : settingTable()) {
        for (const SettingChoice& choice : changed.choices) {
            const std::array change{Override{std::string(changed.name), std::string(choice.name)}};
            Scenario typed = scenarioOf("dims = '4x4x4'");
            Scenario reopened = scenarioOf(saved);
            typed.apply(change);
            reopened.apply(change);
            for (const std::string_view name : settingNames())
                EXPECT_EQ(reopened.text(name), typed.text(name)) << name << " at " << choice.name;
        }
    }
    EXPECT_THAT(scenarioText(scenarioOf("torus-fraction = 1"), {}), HasSubstr("torus-fraction"));
}

class FromLogs : public testing::Test {
protected:
    RunSetupPtr setupFor(std::string_view log, std::string_view toml) {
        Scenario scenario = scenarioOf(toml);
        scenario.settings.set("workload", folder.write("log", log).string());
        return setupOf(scenario);
    }

    static std::string tuesday() {
        std::ostringstream text;
        text << std::ifstream(sourceDir() / "samples/replay/tuesday.sacct").rdbuf();
        return text.str();
    }

    static std::string onTuesdaysMachine() {
        return fmt::format("allocator = 'as-logged'\nnode-map = '{}'",
                           (sourceDir() / "samples/replay/nodes.csv").string());
    }

    TempFolder folder;
};

TEST_F(FromLogs, TheLogsOwnFiguresStandWhateverTheRunDoes) {
    const std::string log = "; MaxProcs: 10\n"
                            "1 0 0 100 10 -1 -1 -1 -1 -1 1 1 1 -1 1 -1 -1 -1\n"
                            "2 50 150 200 5 -1 -1 -1 -1 -1 1 1 1 -1 1 -1 -1 -1\n"
                            "3 300 30 70 1 -1 -1 -1 -1 -1 1 1 1 -1 1 -1 -1 -1\n";
    for (const char* toml : {"network = 'flat'\ndims = 6", "scale = 'fit'\nload = 0.2"}) {
        const RunSetupPtr setup = setupFor(log, toml);
        const Summary summary = runToEnd(setup).summary;
        const auto logged = nlohmann::json::parse(summaryJson(*setup, summary))["logged"];
        EXPECT_EQ(logged["machine_size"], 10);
        EXPECT_EQ(logged["utilization"], 2070 / 4000.0);
        EXPECT_EQ(logged["utilization_to_last_arrival"], 1500 / 3000.0);
        EXPECT_EQ(logged["mean_wait"], 60);
        EXPECT_EQ(logged["p95_wait"], 150);
        EXPECT_THAT(summaryTable(*setup, summary),
                    testing::ContainsRegex("utilization +[0-9.]+% +51.75%"));
    }
    EXPECT_EQ(setupFor(log, "jobs = 2")->logged->meanWait, 75);
    EXPECT_EQ(setupFor(log, "from = 10")->logged->meanWait, 90);
    EXPECT_EQ(setupFor(log, "warm-up = 100")->logged->meanWait, 30);
    EXPECT_EQ(setupFor("submit,run,size\n0,10,1\n", "")->logged, nullptr);
}

TEST_F(FromLogs, ThetaHasItsOwnFigures) {
    const auto theta = realLog("as-found/theta_2023.swf");
    if (!theta) GTEST_SKIP() << "the Theta log is absent";
    const auto logged = setupOf(fmt::format("workload = '{}'", theta->string()))->logged;
    EXPECT_NEAR(logged->utilization, 0.84, 0.005);
    EXPECT_NEAR(logged->meanWait / 3600, 12.7, 0.05);
}

TEST_F(FromLogs, ADumpsLeadInIsNotMeasured) {
    const std::string early = tuesday() +
                              "4000|old|COMPLETED|2024-02-24T09:00:00|2024-03-05T05:00:00|"
                              "2024-03-05T06:00:00|01:00:00|02:00:00|32|nid[001-032]\n";
    for (const std::string& toml : {onTuesdaysMachine(), std::string("network = 'flat'\ndims = 32"),
                                    std::string("network = 'flat'\ndims = 32\nload = 0.5")}) {
        const RunSetupPtr whole = setupFor(tuesday(), toml);
        const RunSetupPtr withLeadIn = setupFor(early, toml);
        EXPECT_FALSE(whole->workload->leadInEnd);
        const Summary expected = runToEnd(whole).summary;
        const Summary summary = runToEnd(withLeadIn).summary;
        EXPECT_NEAR(summary.utilization, expected.utilization, 0.01) << toml;
        EXPECT_NEAR(summary.meanWait, expected.meanWait, 0.05 * expected.meanWait) << toml;
        EXPECT_NEAR(withLeadIn->logged->utilization, 0.792, 0.005) << toml;
        EXPECT_THAT(summaryTable(*withLeadIn, summary), HasSubstr("are not measured"));
    }
}

TEST_F(FromLogs, ADumpThatBeginsWithinADayShowsItsLeadInByWhatIsMissing) {
    std::string log = "JobID|Submit|Start|Elapsed|NNodes\n"
                      "1|2024-03-05T01:00:00|2024-03-05T01:00:00|11:00:00|1\n";
    for (int job = 48; job < 80; ++job)
        log += fmt::format("{0}|2024-03-05T{1}:{2:02}:00|2024-03-05T{1}:{2:02}:00|00:15:00|4\n",
                           job, job / 4, job % 4 * 15);
    const Summary summary = runToEnd(setupFor(log, "network = 'flat'\ndims = 4")).summary;
    EXPECT_EQ(summary.makespan, 8 * 3600);
    EXPECT_EQ(summary.utilization, 1);
}

TEST_F(FromLogs, ASmallDumpHasALeadInOnlyIfAJobWaitedForAnEmptyMachine) {
    const auto summaryWithFirstJobAt = [&](std::string_view submit) {
        const RunSetupPtr setup = setupFor(
            fmt::format("JobID|Submit|End|Elapsed|NNodes\n1|{}|2024-05-02T09:00:00|10:00:00|4\n"
                        "2|2024-05-02T01:00:00|2024-05-02T10:00:00|01:00:00|4\n"
                        "3|2024-05-02T10:00:00|2024-05-02T11:00:00|01:00:00|4\n",
                        submit),
            "network = 'flat'\ndims = 4");
        return *setup->logged;
    };
    const LoggedFigures whole = summaryWithFirstJobAt("2024-05-01T23:00:00");
    EXPECT_EQ(whole.meanWait, 8 * 3600 / 3);
    const LoggedFigures cut = summaryWithFirstJobAt("2024-04-21T00:00:00");
    EXPECT_EQ(cut.makespan, 12 * 3600);
    EXPECT_EQ(cut.utilization, 1);
}

TEST_F(FromLogs, ALeadInStaysOutOfExportsWindowsAndSelections) {
    const std::string early = tuesday() +
                              "4000|old|COMPLETED|2024-02-24T09:00:00|2024-03-05T05:00:00|"
                              "2024-03-05T06:00:00|01:00:00|02:00:00|32|nid[001-032]\n";
    const RunSetupPtr dump = setupFor(early, "network = 'flat'\ndims = 32");
    Scenario window;
    sweep::narrowToWindow(window, *dump->workload->log, 0, 2);
    EXPECT_GE(window.seconds("from"), dump->workload->leadInEnd);
    EXPECT_THAT(inputErrorOf([&] { setupFor(early, "jobs = 1"); }), HasSubstr("lead-in"));
    const RunSetupPtr copy = setupFor(workloadAsSwf(*dump), "network = 'flat'\ndims = 32");
    EXPECT_EQ(runToEnd(copy).summary.utilization, runToEnd(dump).summary.utilization);
}

TEST_F(FromLogs, JobsThatWereStoppedReadBackWithAllTheirWork) {
    RunBuilder run(machineFor(Network::Flat, {2}));
    run.add(0, 100, nodesOf(1));
    run.act(30, Action::FailUnit, "0");
    std::ostringstream csv;
    writeJobsCsv(csv, *run.setup(), runToEnd(run.setup()).steps);
    EXPECT_EQ(scheduleOf(setupFor(csv.str(), "")), "0:0-100");
    EXPECT_EQ(scheduleOf(setupFor(csv.str(), "allocator = 'as-logged'")), "0:30-100");
}

TEST_F(FromLogs, AReplayOfScatteredJobsIsFlatOrRefused) {
    std::string log = "JobID|Submit|Start|Elapsed|NNodes|NodeList\n";
    for (int job = 10; job < 50; ++job)
        log +=
            fmt::format("{0}|2024-03-05T00:{0}:00|2024-03-05T00:{0}:00|00:01:00|3|n[01,10,{1}]\n",
                        job, job + 1);
    const RunSetupPtr setup = setupFor(log, "allocator = 'as-logged'");
    EXPECT_EQ(setup->machine->dims(), Dims({42}));
    EXPECT_EQ(setup->workload->jobs.size(), 40U);
    EXPECT_THAT(inputErrorOf([&] { setupFor(log, "allocator = 'as-logged'\nnetwork = 'torus'"); }),
                HasSubstr("replay it with network flat"));
}

TEST_F(FromLogs, OtherSpellingsAreReadOrNamed) {
    const auto firstJob = [&](const std::string& log) {
        return setupFor(log, "network = 'flat'")->workload->jobs.front();
    };
    for (const std::string title :
         {"num_hosts", "host_count", "num_machines", "no_nodes", "node_qty"})
        EXPECT_EQ(firstJob("submit,run,cpus," + title + "\n0,100,144,4\n").size, 4) << title;
    EXPECT_EQ(firstJob("JobID|Submit|Elapsed|AllocTRES\n"
                       "1|2024-03-15T08:00:00|01:00:00|cpu=64,node=2\n")
                  .size,
              2);
    EXPECT_EQ(firstJob("submit,run,nodes,estimate\n0,100,4,50\n9,300,4,100\n").estimate,
              fromSeconds(100));
    EXPECT_THAT(inputErrorOf([&] { firstJob("submit,run,nodes\n240331,9,1\n240401,9,1\n"); }),
                HasSubstr("two digits for the year"));
    // An hour's suspension on a Sunday when no clock changes.
    const RunSetupPtr april =
        setupFor("JobID|Submit|Start|End|Elapsed|NNodes\n"
                 "1|2024-04-14T00:00:00|2024-04-14T00:00:00|2024-04-14T07:00:00|06:00:00|2\n"
                 "2|2024-04-14T08:00:00|2024-04-14T08:00:00|2024-04-14T09:00:00|01:00:00|2\n",
                 "");
    EXPECT_EQ(april->workload->jobs.back().submit, std::chrono::hours(8));
}

TEST_F(FromLogs, AReplayTakesItsSizeFromTheMapOrTheLog) {
    const auto dimsFor = [&](const std::string& toml) {
        const RunSetupPtr setup = setupFor(tuesday(), toml);
        EXPECT_NEAR(runToEnd(setup).summary.utilization * setup->machine->unitCount(), 0.792 * 32,
                    0.02)
            << toml;
        return setup->machine->dims();
    };
    EXPECT_EQ(dimsFor(onTuesdaysMachine()), Dims({4, 4, 2}));
    EXPECT_EQ(dimsFor(onTuesdaysMachine() + "\nnetwork = 'flat'"), Dims({4, 4, 2}));
    EXPECT_EQ(dimsFor(onTuesdaysMachine() + "\ndims = '4x4x4'"), Dims({4, 4, 4}));
    EXPECT_EQ(dimsFor("allocator = 'as-logged'\nnetwork = 'flat'"), Dims({32}));
    EXPECT_EQ(dimsFor("allocator = 'as-logged'\nnetwork = 'grid-torus'"), Dims({4, 4, 2}));
    EXPECT_EQ(dimsFor("allocator = 'as-logged'"), Dims({4, 4, 2}));
}

TEST_F(FromLogs, OurOwnJobsReplayWithNoDims) {
    const RunSetupPtr run = setupOf("dims = '6x3x4'\njobs = 60");
    std::ostringstream csv;
    writeJobsCsv(csv, *run, runToEnd(run).steps);
    const RunSetupPtr replay = setupFor(csv.str(), "allocator = 'as-logged'");
    EXPECT_EQ(replay->machine->dims(), Dims({6, 3, 4}));
    EXPECT_EQ(replay->workload->jobs.size(), 60U);
}

} // namespace
} // namespace toroscope::test
