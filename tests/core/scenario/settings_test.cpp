#include "core/report/report.h"
#include "tests/support/bad_input.h"
#include "tests/support/machines.h"
#include "tests/support/source_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

TEST(Settings, TheReferenceIsUpToDate) {
    EXPECT_EQ(sourceText("docs/settings.md"), settingsMarkdown()) << "run scripts/manual settings";
}

TEST(Settings, TheReferenceGivesRangesDefaultsAndKindsOfMachine) {
    for (const char* passage :
         {"| 0.01 to 1,000,000 s | 10 | Under the external allocator |",
          "| 0 to 1e11 s, or a date |", "| 1e-9 to 1,000,000, or fit | 1 |",
          "| 0 to 1 | 1; 0 on mesh |", "| `random` | Any free nodes, drawn at random (grid) |",
          "| `first-fit` | The first contiguous box that can be wired |"})
        EXPECT_THAT(settingsMarkdown(), HasSubstr(passage));
    EXPECT_THAT(settingsText(), HasSubstr("Values: 1 to 16, whole. Default: 2."));
}

TEST(Settings, EveryRowIsComplete) {
    for (const Setting& setting : settingTable()) {
        SCOPED_TRACE(setting.name);
        EXPECT_FALSE(setting.label.empty() || setting.group.empty() || setting.help.empty());
        EXPECT_EQ(setting.appliesWhen.empty(), setting.appliesTo == nullptr);
        EXPECT_EQ(setting.defaultRule.empty(), setting.specialDefault == nullptr);
        EXPECT_THAT(settingsMarkdown(), HasSubstr("| `" + std::string(setting.name) + "` ("));
        const std::string usual = Scenario().defaultOf(setting.name);
        if (usual.empty()) continue;
        Settings settings;
        settings.set(setting.name, usual);
        EXPECT_EQ(settings.given(setting.name), usual);
    }
}

TEST(Settings, ValuesGetOneSpelling) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"network", " Torus", "torus"}, {"dims", "4 × 4X2", "4x4x2"},
        {"scale", "1 / 4", "1/4"},      {"scale", "FIT", "fit"},
        {"load", "0.90", "0.9"},        {"jobs", "1e3", "1000"},
        {"from", "1.50", "1.5"},        {"line-links", R"(["1-0","0-2"])", "0-1, 0-2"},
    };
    for (const auto& [name, typed, standard] : cases) {
        Settings settings;
        settings.set(name, typed);
        EXPECT_EQ(settings.given(name), standard);
    }
}

TEST(Settings, BadValuesAreRefusedAndChangeNothing) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"network", "multitorus", R"(did you mean "multi-torus"?)"},
        {"comm-model", "flits", R"(did you mean "flit"?)"},
        {"scheduler", "lottery", "use one of: easy, fcfs"},
        {"dims", "8x0x8", "whole numbers from 1 up"},
        {"dims", "8xx8", "joined by x"},
        {"dims", "1,024", "joined by x"},
        {"dims", "99999x99999", "is too large"},
        {"line-links", "0-8", "is not a link"},
        {"line-links", "3-3", "joins a switch to itself"},
        {"load", "0", "out of range"},
        {"load", "0,9", "with no commas"},
        {"load", "nan", "is not a number"},
        {"load", "", "needs a value"},
        {"torus-fraction", "1.5", "from 0 to 1"},
        {"jobs", "2.5", "is not a whole number"},
        {"seed", "-1", "out of range"},
        {"scale", "1/0", "a fraction such as 1/4"},
        {"warm-up", "1e300", "out of range"},
        {"lod", "1", R"(unknown setting "lod"; did you mean "load"?)"},
    };
    for (const auto& each : cases) {
        Settings settings;
        EXPECT_THAT(
            inputErrorOf([&] { settings.set(each[0], each[1], {"--flag"}); }),
            testing::AllOf(testing::StartsWith("--flag: "), HasSubstr(std::string(each[2]))));
        EXPECT_TRUE(settings == Settings());
    }
}

TEST(Settings, DefaultsFollowTheRestOfTheScenario) {
    Scenario scenario;
    EXPECT_EQ(scenario.text("torus-fraction"), "1");
    EXPECT_EQ(scenario.text("load"), "0.9");
    EXPECT_EQ(scenario.text("jobs"), "1000");
    scenario.settings.set("network", "mesh");
    scenario.settings.set("mean-gap", "10");
    EXPECT_EQ(scenario.text("torus-fraction"), "0");
    EXPECT_EQ(scenario.text("load"), "");
    scenario.settings.unset("mean-gap");
    EXPECT_FALSE(scenario.settings.isSet("mean-gap"));
    EXPECT_EQ(scenario.text("load"), "0.9");
    scenario.settings.set("workload", "a.swf");
    EXPECT_EQ(scenario.text("load"), "");
    EXPECT_EQ(scenario.text("jobs"), "");
    EXPECT_EQ(scenarioOf("[[job]]\nrun = 1\nsize = 1").text("workload"), "none");
}

TEST(Settings, ThoseThatDoNotApplyStayAtTheirDefaults) {
    const Scenario scenario = scenarioOf("network = 'flat'\nscale = 4");
    for (const char* name : {"allocator", "max-hops", "line-links", "shape-bias", "scale"})
        EXPECT_FALSE(scenario.applies(name)) << name;
    EXPECT_TRUE(scenario.applies("sizes"));
    EXPECT_EQ(scenario.text("scale"), "1");
    EXPECT_THAT(scenario.idleSettingWarnings(),
                testing::ElementsAre("test.toml:2: scale has no effect with these settings"));
}

TEST(Settings, AModelOfMessagesWithNoPatternNamesThePattern) {
    for (const std::string network : {"grid-torus", "multi-torus"})
        EXPECT_THAT(
            scenarioOf("comm-model = 'flit'\nnetwork = '" + network + "'").idleSettingWarnings(),
            testing::ElementsAre(testing::EndsWith("a --pattern")));
}

TEST(Settings, AGapFromAFlagBeatsALoadFromTheFile) {
    const std::vector<Override> gap{{"mean-gap", "5", {"--mean-gap"}}};
    Scenario synthetic = scenarioOf("load = 0.5");
    synthetic.apply(gap);
    EXPECT_EQ(synthetic.text("load"), "");
    EXPECT_EQ(synthetic.text("mean-gap"), "5");
    Scenario logged = scenarioOf("load = 0.5\nworkload = 'a.swf'");
    logged.apply(gap);
    EXPECT_EQ(logged.text("load"), "0.5");
}

TEST(Settings, ChoicesMatchTheirEnums) {
    const std::map<std::string, Network> networks{{"mesh", Network::Mesh},
                                                  {"torus", Network::Torus},
                                                  {"multi-torus", Network::MultiTorus},
                                                  {"crossbar", Network::Crossbar},
                                                  {"custom", Network::Custom},
                                                  {"flat", Network::Flat},
                                                  {"grid-mesh", Network::GridMesh},
                                                  {"grid-torus", Network::GridTorus}};
    for (const auto& [name, network] : networks)
        EXPECT_EQ(scenarioOf("network = '" + name + "'").choice<Network>("network"), network);
}

} // namespace
} // namespace toroscope::test
