#include "tests/cli/command_test.h"

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class CliBlame : public CommandTest {
protected:
    // Job 2 lands at x 2-5 and splits the line, so job 3 waits an hour with four units free.
    void SetUp() override {
        folder.write("s.toml", R"(network = "mesh"
            dims = "8x1x1"
            allocator = "first-fit"
            job = [{run = 10, size = 2}, {run = 3610, size = 4}, {submit = 10, run = 9, size = 3}]
            [[branch]]
            name = "killed"
            event = [{at = 910, action = "kill-job", target = 2}])");
    }
};

TEST_F(CliBlame, JsonHasTheDecisionAndItsBetterPlace) {
    const auto json = jsonOf("blame s.toml");
    EXPECT_EQ(json["idle_unit_hours"], 4);
    ASSERT_EQ(json["decisions"].size(), 1);
    const auto& decision = json["decisions"][0];
    EXPECT_EQ(decision["job"], 2);
    EXPECT_EQ(decision["at"], 0);
    EXPECT_EQ(decision["idle_unit_hours"], 4);
    EXPECT_EQ(decision["better"]["positions"].dump(), "[[3,4,5,6],[0],[0]]");
    EXPECT_EQ(decision["kept_waiting"]["job"], 3);
    EXPECT_EQ(decision["kept_waiting"]["seconds"], 3600);
    EXPECT_EQ(json["patterns"][0]["name"], "4×1×1 meshes at x 2-5");
}

TEST_F(CliBlame, TextSaysThatItIsHindsight) {
    const std::string text = cli("blame s.toml").out;
    EXPECT_THAT(text, HasSubstr("4×1×1 meshes at x 2-5: 1 decision, 100% of the idle time; "
                                "better at x 3-6"));
    EXPECT_THAT(text, HasSubstr("hindsight"));
}

TEST_F(CliBlame, SaysWhatAPatternCostsInAnotherRun) {
    EXPECT_EQ(jsonOf("blame s.toml --against killed")["patterns"][0]["idle_unit_hours_in_other"],
              1);
    EXPECT_THAT(refusal("blame --against killed"), HasSubstr("needs a scenario"));
}

TEST_F(CliBlame, KeepsToOneClass) {
    EXPECT_EQ(jsonOf("blame s.toml --class no-shape")["idle_unit_hours"], 4);
    const auto none = jsonOf("blame s.toml --class no-links");
    EXPECT_EQ(none["idle_unit_hours"], 0);
    EXPECT_EQ(none["decisions"].dump(), "[]");
    EXPECT_THAT(refusal("blame s.toml --class no-link"), HasSubstr("did you mean \"no-links\""));
}

TEST_F(CliBlame, FlatHasNothingToBlame) {
    EXPECT_THAT(cli("blame --network flat --jobs 50").out, HasSubstr("Nothing to blame"));
}

} // namespace
} // namespace toroscope::test
