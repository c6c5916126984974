#include "core/base/random.h"
#include "core/base/table/dates.h"
#include "core/engine/logged_run.h"
#include "core/engine/timeline.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/stepwise.h"
#include "core/report/stretches.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/prepare.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/several_files.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SharedNodes : public testing::Test {
protected:
    using Path = std::filesystem::path;

    /// Times are seconds after a midnight.
    void logJob(double start, double run, std::string_view nodes, std::string_view resources) {
        const std::string date =
            dateText(std::chrono::sys_days(std::chrono::days(20'000)), fromSeconds(start));
        log += fmt::format("{}|{}|{}|{}|{}|{}\n", ++jobs, date, date, run, nodes, resources);
    }
    void logGpus(double start, double run, std::string_view nodes, int gpus) {
        logJob(start, run, nodes, fmt::format("cpu={},gres/gpu={}", 4 * gpus, gpus));
    }

    static Prepared prepare(const Scenario& scenario) {
        LogCache logs;
        return prepareRun(scenario, logs);
    }
    Prepared prepareLog(std::string_view toml) {
        Scenario scenario = scenarioOf(toml);
        scenario.settings.set("workload", folder.write("dump", log).string());
        return prepare(scenario);
    }
    Prepared replay(const std::string& toml = {}) {
        return prepareLog("allocator = 'as-logged'\n" + toml);
    }
    static Prepared together(const std::vector<Path>& files,
                             const std::vector<Override>& flags = {}) {
        const CombinedFiles combined = combineFiles(files, flags);
        Scenario scenario = openScenario(combined.file).scenario;
        scenario.apply(combined.overrides);
        return prepare(scenario);
    }

    static std::vector<Stretch> stretchesIn(const RunSetupPtr& setup) {
        Timeline timeline(setup);
        timeline.extendToEnd();
        return stretchesOf(timeline.history().steps());
    }
    /// "id start-end slots hosts" for each stretch, sorted.
    static std::vector<std::string> played(const RunSetupPtr& setup) {
        std::vector<std::string> lines;
        for (const Stretch& each : stretchesIn(setup))
            lines.push_back(fmt::format("{} {}-{} {} {}", (*setup->workload)[each.job].name,
                                        exactSeconds(each.start), exactSeconds(each.end),
                                        each.placement->unitCount,
                                        hostsOf(*setup, *each.placement)));
        std::ranges::sort(lines);
        return lines;
    }
    static std::string job(int size, int run, std::string_view more = {}) {
        return fmt::format("[[job]]\nsize = {}\nrun = {}\n{}\n", size, run, more);
    }

    const std::string kTitles = "JobID|Submit|Start|ElapsedRaw|NodeList|AllocTRES\n";
    const std::string kThreeOfEight = "network = 'flat'\ndims = 3\nslots = 8\n";
    TempFolder folder;
    std::string log = kTitles;
    int jobs = 0;
};

TEST_F(SharedNodes, AJobTakesTheFullestNodeThatHoldsIt) {
    // After the first two, n0 has 3 free and n1 has 2.
    EXPECT_THAT(played(setupOf(kThreeOfEight + job(5, 10) + job(6, 10) + job(2, 10) + job(8, 10))),
                ElementsAre("1 0-10 5 n0", "2 0-10 6 n1", "3 0-10 2 n1", "4 0-10 8 n2"));
}

TEST_F(SharedNodes, FreeSlotsOnSeveralNodesDoNotHoldAJobOfOne) {
    const RunSetupPtr setup = setupOf(kThreeOfEight + job(15, 10, "hosts = 3") + job(8, 5) +
                                      job(9, 5) + job(4, 5, "hosts = 4"));
    EXPECT_THAT(played(setup),
                ElementsAre("1 0-10 15 n[0-2]", "2 10-15 8 n0", "3 10-15 10 n[1-2]"));
    EXPECT_EQ(setup->workload->rejected.at(0).reason, "needs 4 nodes; the machine has 3");
    EXPECT_EQ(requestText(setup->workload->requestOf(JobId{2})), "5 slots on each of 2 nodes");

    const Machine& machine = *setup->machine;
    PartSet available = machine.allParts();
    available.remove(targetUnits(machine, nullptr, "n[0-2]/[0-4]"));
    const StepwiseAllocator& allocator = *setup->allocator->stepwise();
    EXPECT_EQ(allocator.largestRequest(available).units, 3);
    AllocationWalk walk(setup->machine);
    const Request eight = setup->workload->requestOf(JobId{1});
    EXPECT_FALSE(allocator.place({available, eight}, &walk));
    EXPECT_THAT(walk.sentenceAt(walk.size() - 1), HasSubstr("no node has 8 slots free"));
    const auto eightFrom = [&](PartId first) {
        std::vector<PartId> units(8);
        std::ranges::generate(units, [&] { return first++; });
        return machine.placeJobAt(machine.allParts(), units, eight, 8);
    };
    EXPECT_TRUE(eightFrom(8));
    EXPECT_FALSE(eightFrom(4));
}

TEST_F(SharedNodes, ANodesNameOrNumberIsAllItsSlots) {
    const MachinePtr machine = setupOf(kThreeOfEight + job(1, 1))->machine;
    EXPECT_EQ(machine->partName(11), "n1/3");
    EXPECT_THAT(targetUnits(*machine, nullptr, "N1/3").ids(), ElementsAre(11));
    EXPECT_EQ(targetUnits(*machine, nullptr, "n1"), machine->unitsOfHost(1));
    EXPECT_EQ(targetUnits(*machine, nullptr, "1-2"), targetUnits(*machine, nullptr, "n[1-2]"));
    EXPECT_THAT(inputErrorOf([&] { targetUnits(*machine, nullptr, "n1/8"); }),
                HasSubstr("no node or slot"));
    EXPECT_THAT(inputErrorOf([] { setupOf("network = 'flat'\ndims = 10000\nslots = 128"); }),
                HasSubstr("1,280,000 slots, and the limit is 1,048,576"));
}

TEST_F(SharedNodes, HostsAndSegmentAreSaved) {
    const Scenario saved =
        scenarioOf(scenarioText(scenarioOf(job(8, 1, "hosts = 4\nsegment = 2")), {}));
    EXPECT_EQ(saved.jobs[0].hosts, 4);
    EXPECT_EQ(saved.jobs[0].segment, 2);
    EXPECT_THAT(inputErrorOf([] { scenarioOf(job(2, 1, "hosts = 4")); }), HasSubstr("4 hosts"));
}

TEST_F(SharedNodes, AnUnevenSplitIsFoundFromTheJobsAroundIt) {
    logGpus(0, 1000, "g[1-2]", 12);
    logGpus(100, 500, "g2", 4);
    logJob(1000, 500, "g1", "cpu=8,gres/gpu:a100=6,gres/gpu:h100=2,gres/gpumem=80");
    const Prepared prepared = replay("network = 'flat'");
    EXPECT_THAT(prepared.warnings, ElementsAre(HasSubstr("8 slots, one for each GPU")));
    EXPECT_THAT(played(prepared.setup),
                ElementsAre("1 0-1000 12 g[1-2]", "2 100-600 4 g2", "3 1000-1500 8 g1"));
    EXPECT_THAT(replay("network = 'flat'\nslots = 6").warnings,
                testing::Contains(HasSubstr("holds slots that it needs")));
}

TEST_F(SharedNodes, SlotsAreHandedOverAndAFailureTakesTheWholeNode) {
    logGpus(0, 1010, "g1", 4);
    logGpus(0, 2000, "g1", 4);
    logGpus(1000, 1000, "g1", 4);
    logGpus(0, 100, "g2", 1);
    EXPECT_THAT(played(replay().setup),
                ElementsAre("1 0-1000 4 g1", "2 0-2000 4 g1", "3 1000-2000 4 g1", "4 0-100 1 g2"));
    EXPECT_THAT(
        played(replay("[[event]]\nat = 1500\naction = 'fail-unit'\ntarget = 'g1'").setup),
        testing::Contains(AllOf(testing::StartsWith("3 1500-"), testing::EndsWith("4 g2"))));
}

TEST_F(SharedNodes, UnlikeNodesAreEachCountedByTheirOwnSize) {
    logGpus(0, 1000, "gpu1", 1);
    logGpus(0, 1000, "gpu1", 3);
    logJob(0, 1000, "cpu1", "cpu=15");
    logJob(0, 1000, "cpu1", "cpu=1");
    const Prepared apart = replay();
    EXPECT_THAT(apart.warnings, ElementsAre(AllOf(HasSubstr("16 cores"), HasSubstr("4 GPUs"))));
    EXPECT_THAT(played(apart.setup), ElementsAre("1 0-1000 4 gpu1", "2 0-1000 12 gpu1",
                                                 "3 0-1000 15 cpu1", "4 0-1000 1 cpu1"));
    logJob(0, 1000, "gpu1", "cpu=16");
    const Prepared mixed = replay();
    EXPECT_THAT(mixed.warnings, ElementsAre(HasSubstr("GPUs are not counted")));
    EXPECT_EQ(mixed.setup->machine->unitsPerHost(), 32);
    EXPECT_EQ(mixed.setup->workload->jobs.size(), 5U);
}

TEST_F(SharedNodes, ALogOfWholeNodesStaysSoDespiteOneOverlap) {
    for (int index = 0; index < 60; ++index)
        logGpus(1000 * index, 1000, "g1", index == 0 ? 2 : 8);
    EXPECT_EQ(replay("network = 'flat'").setup->machine->unitsPerHost(), 1);
    logGpus(5100, 500, "g1", 8);
    EXPECT_EQ(replay("network = 'flat'").setup->machine->unitsPerHost(), 1);
}

TEST_F(SharedNodes, ADumpAndATopologyNeedNoSetting) {
    logGpus(0, 1000, "g2.site.org", 2);
    logGpus(0, 1000, "g2", 2);
    logJob(0, 1000, "login1", "cpu=64");
    const Path dump = folder.write("a", log);
    const Path topology = folder.write("b", "SwitchName=s Nodes=g[1-3]\n");
    for (const Prepared& each : {together({dump, topology}), together({topology, dump}),
                                 together({dump}, {{"topology-file", topology.string()}})}) {
        EXPECT_EQ(each.setup->machine->unitCount(), 12);
        EXPECT_THAT(played(each.setup), ElementsAre("1 0-1000 2 g2", "2 0-1000 2 g2"));
        EXPECT_THAT(each.warnings, ElementsAre(HasSubstr("4 slots"),
                                               AllOf(HasSubstr("a:4: "), HasSubstr("login1"))));
    }
    EXPECT_FALSE(together({dump, topology}, {{"scheduler", "fcfs"}}).setup->replay);
    EXPECT_THAT(
        inputErrorOf([&] { together({dump, folder.write("c", "SwitchName=s Nodes=x1\n")}); }),
        HasSubstr("the topology has no host"));

    const Prepared simulated =
        together({topology, folder.write("jobs.csv", "submit,run,nodes\n0,10,2\n")});
    EXPECT_THAT(played(simulated.setup), ElementsAre("1 0-10 2 g[1-2]"));
}

TEST_F(SharedNodes, TheSampleWeekKeepsEveryJob) {
    const Path samples = sourceDir() / "samples";
    const Prepared sample =
        prepare(openScenario(samples / "22-a-week-of-shared-gpus.toml").scenario);
    EXPECT_THAT(sample.warnings, IsEmpty());
    EXPECT_EQ(sample.setup->workload->jobs.size(), 300U);
    EXPECT_EQ(played(together({samples / "week/week.sacct", samples / "week/topology.conf"}).setup),
              played(sample.setup));
}

TEST_F(SharedNodes, ASimulationsDumpReplaysToTheSameStartsAndNodes) {
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed, "slots");
        const int each = random.between(2, 9);
        const std::string machine =
            seed % 2 == 0 ? "network = 'flat'\ndims = 6\n" : "cluster = 'racks:2x3'\n";
        std::string toml = machine + fmt::format("slots = {}\n", each) + job(each, 500);
        for (int index = 0; index < 40; ++index)
            toml += job(random.between(1, random.chance(0.7) ? each : 3 * each),
                        random.between(300, 3000), fmt::format("submit = {}", 200 * index));
        const RunSetupPtr simulated = setupOf(toml);
        std::vector<Stretch> stretches = stretchesIn(simulated);
        std::ranges::sort(stretches, {}, &Stretch::job);
        ASSERT_EQ(stretches.size(), 41U);
        log = kTitles;
        jobs = 0;
        for (const Stretch& one : stretches)
            logGpus(toSeconds(one.start), toSeconds(one.end - one.start),
                    hostsOf(*simulated, *one.placement), one.placement->unitCount);
        const RunSetupPtr replayed = replay(machine).setup;
        EXPECT_EQ(replayed->machine->unitsPerHost(), each) << seed;
        EXPECT_EQ(played(replayed), played(simulated)) << seed;
    }
}

} // namespace
} // namespace toroscope::test
