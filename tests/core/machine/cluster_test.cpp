#include "core/machine/slurm/cluster_machine.h"
#include "core/machine/slurm/generated_cluster.h"
#include "core/machine/slurm/topology_file.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/bad_input.h"
#include "tests/support/clusters.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <utility>

namespace toroscope::test::clusters {
namespace {

constexpr std::string_view kTwoLeaves = "SwitchName=a Nodes=n[08-10]\nSwitchName=b Nodes=m1,m2\n"
                                        "SwitchName=top Switches=a,b\n";

TEST(TopologyFile, ReadsAConfAsPeopleWriteIt) {
    const Cluster clean = clusterOf(kTwoLeaves);
    EXPECT_EQ(clean.hosts, (std::vector<std::string>{"m1", "m2", "n08", "n09", "n10"}));
    for (const std::string_view text : {
             "\xEF\xBB\xBF# ours\r\nswitchname = \"a\"\tNODES='n[08-10]' # one\r\n\r\n"
             "Nodes=m1, m2 SwitchName=b LinkSpeed=100\r\nSwitchName=top Switches=a,b,",
             "SwitchName=a \\\n  Nodes=n[08, 09-10]\nSwitchName=b Nodes=m1,\\ # more\n# m3,\\\n"
             "  m2,m1\nSwitchName=top Switches=b,a\\",
             "SwitchName=a\u00A0Level=0 LinkSpeed=1 Nodes=n[08-10]\nSwitchName=b Level=0 "
             "Nodes=m[1-2]\n"
             "SwitchName=top Level=1 Nodes=m[1-2],n[08-10] Switches=a,b\n",
         })
        EXPECT_EQ(clusterOf(text), clean) << text;
    EXPECT_EQ(clusterOf("RingName=r Nodes=k07-[01-02,04]-[9-10]").hosts.back(), "k07-04-10");
}

TEST(TopologyFile, ReadsYamlWithListsAliasesAndUnknownKeys) {
    Cluster read = clusterOf(R"(
- topology: other
  ring: {rings: [{ring: r, nodes: x1}]}
- topology: main
  cluster_default: yes
  comment: &pair [m1, m2]
  tree:
    switches:
      - &first
        switch: a
        Nodes:
          - n[08-09]
          - n10
      - {<<: *first, switch: b, nodes: *pair}
      - {switch: top, children: "a, b"}
)");
    EXPECT_EQ(std::exchange(read.name, ""), "main");
    EXPECT_EQ(read, clusterOf(kTwoLeaves));
}

TEST(TopologyFile, PlacesRegionsAndAnchors) {
    const auto file = sourceDir() / "tests/fuzz/corpus/topology-yaml/several.yaml";
    const NodeTorus torus = readCluster(file, "s").tori.at(0);
    EXPECT_EQ(torus.cells, (std::vector{1, -1, 0, 3, -1, 2}));
    EXPECT_EQ(torus.placements.at(0).anchors[0], (std::vector{1, 0, 2}));
    EXPECT_EQ(readCluster(file, "b").blockLevels, (std::vector{0, 2}));
    EXPECT_EQ(readCluster(file).hosts.size(), 8U) << "the flat default has every host";
    EXPECT_NE(inputErrorOf([&] { readCluster(file, "none"); }).find("unknown topology"),
              std::string::npos);
}

TEST(TopologyFile, FollowsIncludesFromTheirOwnFolders) {
    const TempFolder folder;
    const auto top =
        folder.write("topology.conf", "Include sub/a.conf\nSwitchName=top Switches=a,b");
    folder.write("sub/a.conf", "SwitchName=a Nodes=n[08-10]\ninclude \"b.conf\"\n");
    folder.write("sub/b.conf", "SwitchName=b Nodes=m1,m2\n");
    EXPECT_EQ(readCluster(top), clusterOf(kTwoLeaves));
    EXPECT_EQ(includedTopologyFiles(top),
              (std::vector{folder / "sub/a.conf", folder / "sub/b.conf"}));
    folder.write("sub/b.conf", "\nInclude ../topology.conf\n");
    EXPECT_TRUE(inputErrorOf([&] { readCluster(top); })
                    .ends_with(R"(b.conf:2: "../topology.conf" is already being read, so to )"
                               "include it makes a cycle"));
}

TEST(TopologyFile, RefusesWithTheLineAndTheCause) {
    std::string deep = "SwitchName=s0 Nodes=n1\n";
    for (int level = 1; level < 40; ++level)
        deep += fmt::format("SwitchName=s{} Switches=s{}\n", level, level - 1);
    const std::string torus = "- topology: t\n  torus3d:\n    toruses:\n    - name: t\n";
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"# nothing\n", ":1: the file has no entries"},
        {"BlockName=a Nodes=n1\nBlockName=a", ":2: there is already a block \"a\", on line 1"},
        {"BlockName=a Nodes=n1\nBlockName=b Nodes=n1", R"(:2: node "n1" is already in block "a")"},
        {"BlockName=a Nodes=n1\nBlockSizes=4,12", ":2: block size 12 is not the first size"},
        {"BlockName=a Nodes=n1\nBlockSizes=0", ":2: block size \"0\" is not a whole number"},
        {"BlockName=a\n", ":1: the topology has no nodes"},
        {"BlockName=a Nodes=n1\nRingName=r Nodes=n1", ":2: this line is of a ring topology"},
        {"\nSwitchName=a Switches=b", R"(:2: switch "a" lists "b", but no switch has that name)"},
        {"SwitchName=a Switches=b\nSwitchName=b Switches=a", ":1: the switches make a cycle"},
        {"SwitchName=a Node=n1", R"(:1: unknown key "Node"; did you mean "Nodes"?)"},
        {"SwitchName=a Nodes=n1 n2", ":1: \"n2\" is not of the form Key=value"},
        {"SwitchName=a Nodes=n[1-4", "brackets that do not match"},
        {"SwitchName=a Nodes=n[1-999999999]", "has more than 1,048,576 nodes"},
        {"SwitchName=a Nodes=n[1-999][1-999]", "has 998,001 names, and the limit is 262,144"},
        {"Include none.conf", ":1: there is no file"},
        {deep, ":33: switch \"s32\" makes the tree more than 32 levels deep"},
        {"- topology: t\n  tree: [", ":2: this is not valid YAML"},
        {"- topology: t\n  flat: true", ":1: a flat topology names no nodes"},
        {"- topology: t\n  flat: true\n  tree: {}", "is of one kind, but this has flat and tree"},
        {"- topology: t\n  block:\n    block_size: [4]", ":3: unknown key \"block_size\""},
        {"- &a {<<: [*a, *a]}", "nested too deep, or in a cycle"},
        {std::string(5000, '['), "nested too deep"},
        {torus + "      dims: {x: 2, y: 2}", ":5: dims has no \"z\""},
        {torus + "      dims: {x: 2, y: 2, z: 1}\n      nodes: n[1-3]", ":6: 2x2x1 takes 4 nodes"},
        {torus + "      dims: {x: 9999, y: 9999, z: 9999}\n      nodes: n1", "and the limit is"},
    };
    for (const auto& each : cases) {
        const std::string message = inputErrorOf([&] { clusterOf(each.first); });
        EXPECT_NE(message.find(each.second), std::string::npos) << message;
    }
}

TEST(TopologyFile, LoadsOtherSitesFiles) {
    const auto folder = realLog("../slurm/topologies");
    if (!folder) GTEST_SKIP() << "other sites' topologies are not beside the real logs";
    for (const auto& [name, count] : {std::pair{"nstda-small.conf", 10},
                                      {"nvidia-topograph-oci-tree.conf", 96},
                                      {"nvidia-topograph-block.conf", 96},
                                      {"azure-gb200-block.conf", 72},
                                      {"azure-sharp-tree.conf", 16}})
        EXPECT_EQ(std::ssize(readCluster(*folder / name).hosts), count) << name;
    EXPECT_EQ(readTopologies(*folder / "nvidia-topograph-multi.yaml").size(), 5U);
}

TEST(TopologyFile, IsSavedByItsPathAndHostsByTheirNames) {
    const TempFolder folder;
    folder.write("site/topology.conf", kTwoLeaves);
    const auto first = folder.write("first.toml", R"(
topology-file = "site/topology.conf"
event = [{ at = 0, action = "place-job", target = 1, nodes = "n[08,10]" }]
)");
    const Scenario scenario = openScenario(first).scenario;
    saveScenario(scenario, folder / "site/saved.toml");
    EXPECT_NE(folder.read("site/saved.toml").find("topology-file = \"topology.conf\""),
              std::string::npos);
    const Scenario reopened = openScenario(folder / "site/saved.toml").scenario;
    EXPECT_EQ(reopened.events[0].hosts, "n[08,10]");
    EXPECT_EQ(reopened.idleSettingWarnings(), std::vector<std::string>());
    EXPECT_TRUE(*setupOf(reopened)->machine == *setupOf(scenario)->machine);
    EXPECT_THROW(saveScenario(scenario, folder / "site/topology.conf"), InputError);
}

int cutOffCount(const Machine& machine, std::string_view switches) {
    PartSet down = machine.noParts();
    down.add(machine.linksNamed(switches));
    return machine.cutOffBy(down).count();
}

TEST(ClusterMachine, ASwitchTakesOutTheNodesThatHaveNoOtherWayUp) {
    const MachinePtr tree = machineFor(clusterOf(kTwoLeaves), 4);
    EXPECT_EQ(cutOffCount(*tree, "a"), 3 * 4);
    EXPECT_EQ(cutOffCount(*tree, "top"), 5 * 4);
    const MachinePtr fat = machineFor(generatedCluster("fat-tree:4,2"));
    EXPECT_EQ(fat->caption(), "Slurm cluster of 64 nodes on 16 leaves");
    EXPECT_EQ(cutOffCount(*fat, "s0.3"), 4);
    EXPECT_EQ(cutOffCount(*fat, "s1.[0-2]"), 0);
    EXPECT_EQ(cutOffCount(*fat, "s1.[0-3]"), 16);
}

TEST(ClusterMachine, NamesHostsAndGroups) {
    const MachinePtr machine = machineFor(clusterOf(kTwoLeaves));
    EXPECT_EQ(machine->unitsNamed("N[09-10],b").ids(), (std::vector{0, 1, 3, 4}));
    EXPECT_EQ(machine->spanOf({machine->unitsNamed("n08,n10"), 2}), 1);
    EXPECT_EQ(machine->spanOf({machine->unitsNamed("top"), 5}), 2);
    EXPECT_EQ(machine->groupsAround(0).back().name, "top");
    EXPECT_EQ(inputErrorOf([&] { machine->unitsNamed("n[10-11]"); }),
              R"(the topology has no host "n11"; its hosts are m1 to n10, and its leaves a to b)");
}

TEST(ClusterMachine, RoundsToItsSegmentButNotToAJobsOwn) {
    const MachinePtr racks = machineFor(generatedCluster("racks:4x18"), 1, 8);
    EXPECT_EQ(racks->requestFor({5}), RequestOrRefusal(Request{5}));
    EXPECT_EQ(racks->requestFor({20}), RequestOrRefusal(Request{.units = 24, .segment = 8}));
    EXPECT_EQ(racks->requestFor({.units = 20, .segment = 6}),
              RequestOrRefusal("needs 20 nodes, which is not a multiple of its segment of 6"));
    const MachinePtr tori = machineFor(readCluster(sourceDir() / "samples/slurm/torus.yaml"));
    EXPECT_EQ(tori->requestFor({5}), RequestOrRefusal(Request{8}));
    EXPECT_TRUE(std::holds_alternative<std::string>(tori->requestFor({.units = 5, .segment = 5})));
}

} // namespace
} // namespace toroscope::test::clusters
