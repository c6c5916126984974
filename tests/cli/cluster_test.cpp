#include "tests/cli/command_test.h"
#include "tests/support/paths.h"

namespace toroscope::test::cluster_commands {
namespace {

class ClusterCommands : public CommandTest {
protected:
    void SetUp() override { std::filesystem::copy(sourceDir() / "samples/slurm", folder.path()); }

    static bool has(const std::string& text, std::string_view part) {
        return text.find(part) != std::string::npos;
    }
};

TEST_F(ClusterCommands, PlaceNamesHostsOrAReason) {
    const auto placed = jsonOf("place racks.conf --size 2 --busy 'gpu-r3-[01-16]'");
    EXPECT_EQ(placed["hosts"], nlohmann::json({"gpu-r3-17", "gpu-r3-18"}));
    EXPECT_EQ(placed["span"], 1);
    for (const std::string refused : {"torus.yaml --size 5", "racks.conf --size 20 --segment 8",
                                      "racks.conf --size 18 --busy 'gpu-r[1-8]-01'"}) {
        const auto answer = jsonOf("place " + refused);
        EXPECT_TRUE(answer["hosts"].is_null());
        EXPECT_TRUE(answer["reason"].is_string());
    }
    EXPECT_TRUE(has(refusal("place racks.conf --size 2 --busy gpu-r9-01"), "\"gpu-r9-01\""));
    EXPECT_EQ(jsonOf("place --dims 4x4x4 --size 8")["hosts"].size(), 8U);
}

TEST_F(ClusterCommands, ReportsSpansOnlyWhereThereAreGroups) {
    EXPECT_GE(jsonOf("run racks.toml --jobs 30 --jobs-out jobs.csv")["mean_span"], 1);
    EXPECT_TRUE(has(folder.read("jobs.csv"), ",hosts,span"));
    EXPECT_FALSE(jsonOf("run --network flat --jobs 30").contains("mean_span"));
}

TEST_F(ClusterCommands, NoOutputReplacesTheTopologyOrItsIncludes) {
    folder.write("topology.conf", "Include tree.conf\n");
    const std::string before = folder.read("tree.conf");
    refusal("run topology.conf --jobs-out tree.conf");
    refusal("run --topology-file topology.conf --jobs-out topology.conf");
    EXPECT_EQ(folder.read("tree.conf"), before);
}

TEST_F(ClusterCommands, PlacesByHostNamesAndFailsASwitch) {
    folder.write("hand.toml", R"(
topology-file = "tree.conf"
workload = "none"
job = [{ id = "a", size = 2, run = 100 }]
event = [{ at = 0, action = "overrule-job", target = "a", nodes = "cn[001,096]" },
         { at = 10, action = "fail-unit", target = "spine2" }]
)");
    EXPECT_EQ(jsonOf("explain hand.toml --job a")["chosen"]["hosts"], "cn[001,096]");
    const auto run = jsonOf("run hand.toml");
    EXPECT_EQ(run["job_failures"], 1);
    EXPECT_EQ(run["link_failures"], 1);
    EXPECT_TRUE(has(cli("run hand.toml").out, "switch failures"));
    EXPECT_TRUE(jsonOf("place hand.toml --at 10 --size 47")["hosts"].is_null());
}

TEST_F(ClusterCommands, ASweepReplaysOnlyALogThatSomethingDepartsFrom) {
    folder.write("dump", "JobID|Submit|Start|ElapsedRaw|NodeList\n"
                         "1|2024-03-05T10:00:00|2024-03-05T10:01:00|100|cn001\n");
    const auto waitIn = [&](const std::string& varied) {
        return jsonOf("sweep tree.conf dump --vary " + varied)["points"][0]["mean_wait"];
    };
    EXPECT_EQ(waitIn("takeover-at=80000,90000"), 60);
    EXPECT_EQ(waitIn("slots=1,2"), 0);
    EXPECT_EQ(waitIn("scheduler=easy,fcfs --availability 0.9999"), 0);
    EXPECT_EQ(jsonOf("run dump tree.conf")["mean_wait"], 60);
    EXPECT_EQ(jsonOf("run dump tree.conf --queue-order largest")["mean_wait"], 0);
}

TEST_F(ClusterCommands, ASweepDoesNotResumeOnAnEditedTopology) {
    folder.write("topology.conf", "Include leaves.conf\n");
    folder.write("leaves.conf", "SwitchName=a Nodes=n[1-8]\n");
    const std::string sweep = "sweep topology.conf --jobs 20 --vary load=0.5,0.6 --out loads.csv";
    jsonOf(sweep);
    jsonOf(sweep);
    folder.write("leaves.conf", "SwitchName=a Nodes=n[1-9]\n");
    EXPECT_TRUE(has(refusal(sweep), "--restart"));
}

TEST_F(ClusterCommands, SegmentsFillRacksAsTheBinomialSays) {
    const auto points = jsonOf("sweep --ready rack-segments --availability 0.975 --vary "
                               "job-size=9,18 --seeds 1 --jobs 8000")["points"];
    EXPECT_NEAR(points[0]["utilization_to_last_arrival"], 0.817, 0.02);
    EXPECT_NEAR(points[1]["utilization_to_last_arrival"], 0.634, 0.02);
}

TEST_F(ClusterCommands, ASlipInTheFirstKeyIsNamed) {
    folder.write("site.conf", "SwitchNam=a Nodes=n[1-4]\n");
    EXPECT_TRUE(has(refusal("place site.conf --size 1"), "SwitchName"));
}

} // namespace
} // namespace toroscope::test::cluster_commands
