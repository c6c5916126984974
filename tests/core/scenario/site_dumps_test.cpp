#include "core/base/table/dates.h"
#include "core/engine/timeline.h"
#include "core/report/stretches.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/prepare.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/several_files.h"
#include "tests/support/bad_input.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test::site_dumps {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

struct SiteJob {
    std::string id;
    int start;
    int run;
    std::string nodes;
    int nodeCount;
    int cores;
    int gpus = 0;
    bool ended = true;
};

class SiteDumps : public testing::Test {
protected:
    static constexpr int kDay = 20'000;

    static std::string dateOf(int second) {
        return dateText(std::chrono::sys_days(std::chrono::days(kDay)), fromSeconds(second));
    }
    static std::string tresOf(const SiteJob& job) {
        return fmt::format("billing=1,cpu={},{}mem=4G,node={}", job.cores,
                           job.gpus > 0 ? fmt::format("gres/gpu:a100={},", job.gpus) : "",
                           job.nodeCount);
    }
    static std::string cellOf(const SiteJob& job, std::string_view title) {
        if (title == "AllocCPUS") return std::to_string(job.cores);
        if (title == "AllocGRES") return job.gpus > 0 ? fmt::format("gpu:a100:{}", job.gpus) : "";
        if (title == "SegmentSize") return job.nodeCount == 4 ? "2" : "0";
        return tresOf(job);
    }

    /// Each job has a step, and a limit of two hours.
    std::string sacct(const std::vector<std::string>& titles = {"AllocTRES"}) const {
        std::string text = "JobID|Submit|Start|End|ElapsedRaw|Timelimit|NNodes|NodeList";
        for (const std::string& title : titles)
            text += '|' + title;
        for (const SiteJob& job : jobs)
            for (const char* step : {"", ".batch"}) {
                text += fmt::format("\n{0}{1}|{2}|{2}|{3}|{4}|02:00:00|{5}|{6}", job.id, step,
                                    dateOf(job.start),
                                    job.ended ? dateOf(job.start + job.run) : "Unknown", job.run,
                                    job.nodeCount, job.nodes);
                for (const std::string& title : titles)
                    text += '|' + cellOf(job, title);
            }
        return text + '\n';
    }
    std::string json() const {
        std::string text;
        for (const SiteJob& job : jobs) {
            const int start = kDay * 86'400 + job.start;
            text += fmt::format(
                R"({0}{{"job_id": "{1}", "nodes": "{2}", "allocation_nodes": {3},
"time": {{"submission": {4}, "start": {4}, "end": {5}, "elapsed": {6}}},
"tres": {{"allocated": [{{"type": "cpu", "name": "", "count": {7}}},
{{"type": "gres", "name": "gpu:a100", "count": {8}}}]}}}})",
                text.empty() ? "" : ",", job.id, job.nodes, job.nodeCount, start,
                job.ended ? start + job.run : 0, job.run, job.cores, job.gpus);
        }
        return R"({"meta": {}, "jobs": [)" + text + "]}";
    }
    std::string jobcomp() const {
        std::string text;
        for (const SiteJob& job : jobs)
            text += fmt::format("JobId={0} SubmitTime={1} StartTime={1} EndTime={2} NodeList={3} "
                                "NodeCnt={4} ProcCnt={5} Tres={6}\n",
                                job.id, dateOf(job.start), dateOf(job.start + job.run), job.nodes,
                                job.nodeCount, job.cores, tresOf(job));
        return text;
    }

    Scenario scenarioFor(const std::string& dump, const std::vector<Override>& flags = {}) {
        const CombinedFiles combined = combineFiles(
            std::array{folder.write("dump", dump), folder.write("topology.conf", topology)}, flags);
        Scenario scenario = openScenario(combined.file).scenario;
        scenario.apply(combined.overrides);
        return scenario;
    }
    static Prepared prepare(const Scenario& scenario) {
        LogCache logs;
        return prepareRun(scenario, logs);
    }
    Prepared open(const std::string& dump, const std::vector<Override>& flags = {}) {
        return prepare(scenarioFor(dump, flags));
    }
    /// "id start-end units" for each stretch, sorted.
    static std::vector<std::string> played(const Prepared& run) {
        Timeline timeline(run.setup);
        timeline.extendToEnd();
        std::vector<std::string> lines;
        for (const Stretch& each : stretchesOf(timeline.history().steps()))
            lines.push_back(fmt::format("{} {}-{} {}", (*run.setup->workload)[each.job].name,
                                        exactSeconds(each.start), exactSeconds(each.end),
                                        each.placement->unitCount));
        std::ranges::sort(lines);
        return lines;
    }
    /// Sixty jobs that each fill c1, from second 1000 on.
    void fillANode() {
        jobs.clear();
        for (int index = 1; index <= 60; ++index)
            jobs.push_back({std::to_string(100 + index), 1000 * index, 1000, "c1", 1, 16});
    }

    const std::vector<Override> kSimulated{{"scheduler", "easy"}};
    TempFolder folder;
    std::string topology = "SwitchName=a Nodes=g[1-2]\nSwitchName=b Nodes=c[1-4].site.org\n"
                           "SwitchName=top Switches=a,b\n";
    std::vector<SiteJob> jobs{{"1", 0, 1000, "g[1-2]", 2, 8, 4},
                              {"2", 0, 1000, "g1", 1, 12, 2},
                              {"3_1", 0, 1000, "c1", 1, 15},
                              {"3_2", 0, 1000, "c1", 1, 1},
                              {"4", 1000, 500, "c[1-4]", 4, 64, 0, false}};
};

TEST_F(SiteDumps, EveryFormOfAccountingKeepsEveryJob) {
    jobs.push_back({"5", 2000, 100, "g2", 1, 16, 4});
    // A node has 16 slots, so one GPU of 4 is 4 of them.
    const auto byGpus = ElementsAre("1 0-1000 16", "2 0-1000 8", "3_1 0-1000 15", "3_2 0-1000 1",
                                    "4 1000-1500 64", "5 2000-2100 16");
    for (const std::string& dump : {sacct(), sacct({"ReqTRES"}), sacct({"AllocGRES", "AllocCPUS"}),
                                    sacct({"AllocTRES", "SegmentSize"}), json(), jobcomp()}) {
        EXPECT_THAT(played(open(dump)), byGpus) << dump;
        EXPECT_EQ(played(open(dump, kSimulated)).size(), jobs.size()) << dump;
    }
    EXPECT_THAT(played(open(sacct({"AllocCPUS"}))),
                ElementsAre("1 0-1000 8", "2 0-1000 12", "3_1 0-1000 15", "3_2 0-1000 1",
                            "4 1000-1500 64", "5 2000-2100 16"));
    const RunSetupPtr segmented = open(sacct({"AllocTRES", "SegmentSize"})).setup;
    EXPECT_EQ(requestText(segmented->workload->requestOf(JobId{4})),
              "16 slots on each of 4 nodes in segments of 2");
}

TEST_F(SiteDumps, ASimulationCountsALittleSharingAsAReplayDoes) {
    fillANode();
    jobs.push_back({"1", 0, 500, "c2", 1, 8});
    jobs.push_back({"2", 0, 500, "c2", 1, 8});
    EXPECT_EQ(played(open(sacct(), kSimulated)), played(open(sacct())));

    topology = "SwitchName=a Nodes=c[1-70000]\n";
    const Prepared huge = open(sacct(), kSimulated);
    EXPECT_EQ(huge.setup->machine->unitsPerHost(), 1);
    EXPECT_THAT(huge.warnings, ElementsAre(HasSubstr("every job has whole nodes")));
}

TEST_F(SiteDumps, AJobPausesForAnOverlapOnAFullNode) {
    fillANode();
    jobs.push_back({"1", 1200, 300, "c1", 1, 16});
    const Prepared run = open(sacct());
    EXPECT_THAT(run.warnings, ElementsAre(HasSubstr("the earlier job makes way")));
    EXPECT_THAT(played(run), testing::IsSupersetOf({"1 1200-1500 1", "101 1000-1200 1",
                                                    "101 1500-2000 1", "102 2000-3000 1"}));
}

TEST_F(SiteDumps, ARunawayJobEndsAtItsLimitOrWhenItsNodeIsTaken) {
    fillANode();
    jobs.push_back({"1", 0, 61'000, "c1", 1, 16, 0, false});
    jobs.push_back({"2", 0, 61'000, "c2", 1, 16, 0, false});
    jobs.push_back({"3", 53'000, 8000, "c3", 1, 16, 0, false});
    for (int index = 1; index <= 100; ++index)
        jobs.push_back({std::to_string(200 + index), 100 * index, 100, "c4", 1, 16});
    const Prepared run = open(sacct());
    EXPECT_THAT(run.warnings, Contains(AllOf(HasSubstr("runawayjobs"), HasSubstr("1 more"))));
    EXPECT_THAT(played(run),
                AllOf(testing::SizeIs(jobs.size()),
                      testing::IsSupersetOf({"1 0-1000 1", "2 0-7200 1", "3 53000-61000 1"})));
}

TEST_F(SiteDumps, AJobThatIgnoredTheTopologyIsReplayed) {
    topology = "SwitchName=a Nodes=c[1-2]\nSwitchName=b Nodes=c[3-4]\n";
    jobs = {{"1", 0, 100, "c[1-3]", 3, 48}, {"2", 500, 100, "c[1-4]", 4, 64}};
    EXPECT_THAT(played(open(sacct(), {{"takeover-at", "200"}})),
                ElementsAre("1 0-100 3", "2 500-600 4"));
}

TEST_F(SiteDumps, ASimulationNamesAHostThatTheTopologyLacks) {
    jobs.push_back({"5", 0, 100, "login1", 1, 1});
    const Prepared run = open(sacct(), kSimulated);
    EXPECT_THAT(run.warnings, Contains(AllOf(HasSubstr("dump:12: "), HasSubstr("login1"))));
    EXPECT_EQ(run.setup->workload->jobs.size(), jobs.size());
}

TEST_F(SiteDumps, ShortAndFullNamesAreOneHost) {
    const MachinePtr machine = open(sacct()).setup->machine;
    const auto units = [&](std::string_view name) { return targetUnits(*machine, nullptr, name); };
    EXPECT_EQ(units("C[1-2]"), units("c[1-2].site.org"));
    EXPECT_EQ(units("g2.site.org"), units("g2"));
    EXPECT_EQ(units("g2.site.org/3").count(), 1);
    EXPECT_THAT(inputErrorOf([&] { units("c1.other.org"); }), HasSubstr("no host"));

    const auto withFaults = [&](const std::string& rows) {
        return open(sacct(),
                    {{"faults", folder.write("f.csv", "node,start,end\n" + rows).string()}});
    };
    const RunSetupPtr setup = withFaults("c2,10,20\ng1.site.org,30,40\nb,50,60\n").setup;
    ASSERT_EQ(setup->events.size(), 3U);
    EXPECT_EQ(setup->events[0].parts, units("c2"));
    EXPECT_EQ(setup->events[1].parts, units("g1"));
    EXPECT_EQ(setup->events[2].parts, machine->linksNamed("b"));
    EXPECT_THAT(inputErrorOf([&] { withFaults("\"g[1-3]\",10,20\n"); }), HasSubstr("\"g3\""));
}

TEST_F(SiteDumps, AReplayIsSavedInAnotherFolderAndOpensTheSame) {
    const Scenario scenario = scenarioFor(sacct());
    const std::filesystem::path saved = folder.path() / "saved" / "week.toml";
    std::filesystem::create_directory(saved.parent_path());
    folder.write("saved/week.toml", scenarioText(scenario, saved.parent_path()));
    EXPECT_THAT(folder.read("saved/week.toml"), HasSubstr("\"../topology.conf\""));
    EXPECT_EQ(played(prepare(openScenario(saved).scenario)), played(prepare(scenario)));
}

} // namespace
} // namespace toroscope::test::site_dumps
