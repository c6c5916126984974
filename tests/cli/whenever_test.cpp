#include "tests/cli/command_test.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class ErrorBars : public CommandTest {
protected:
    void SetUp() override {
        folder.write("study.toml", "dims = '4x4x2'\njobs = 300\nload = 1\n"
                                   "[[branch]]\nname = 'slow'\nscheduler = 'fcfs'");
    }
};

TEST_F(ErrorBars, CompareHasThemByDefault) {
    const auto json = jsonOf("compare study.toml --against slow");
    EXPECT_EQ(json["repeats"], 16);
    for (const char* metric : {"utilization", "mean_wait", "work"}) {
        EXPECT_EQ(json["effects"][metric]["verdict"], "worse") << metric;
        EXPECT_GT(json["effects"][metric]["ci95"], 0) << metric;
    }
    EXPECT_EQ(json["work_over_time"].back()["mean"], json["effects"]["work"]["mean"]);
    EXPECT_THAT(json["headline"], testing::StartsWith("Over the whole run, B costs "));
    EXPECT_EQ(json, jsonOf("compare study.toml --against slow --threads 3"));

    const std::string text = cli("compare study.toml --against slow --repeats 4").out;
    EXPECT_LT(text.find(" ± "), text.find("One possible future"));
}

TEST_F(ErrorBars, WithoutRepeatsCompareSaysThatItHasNone) {
    const auto json = jsonOf("compare study.toml --against slow --repeats 0");
    EXPECT_TRUE(json["effects"].is_null());
    EXPECT_THAT(json["headline"], HasSubstr("one possible future, with no error bars"));
    EXPECT_THAT(refusal("compare study.toml --against slow --repeats 1"), HasSubstr("at least 2"));
}

TEST_F(ErrorBars, WhatIfRanksItsTargetsCostliestFirst) {
    const auto json = jsonOf("whatif study.toml --action fail-unit --target 0,0,0 all --target "
                             "each-z-plane --duration 3h --horizon 3h");
    ASSERT_EQ(json["targets"].size(), 4U);
    EXPECT_EQ(json["targets"][0]["target"], "all");
    EXPECT_EQ(json["targets"][0]["effects"]["work"]["verdict"], "worse");
    EXPECT_EQ(json["targets"][3]["target"], "0,0,0");
    EXPECT_EQ(json["duration"], 10800);
    EXPECT_TRUE(json["at"].is_null());
}

TEST_F(ErrorBars, WhatIfAtOneMomentAgreesWithCompare) {
    folder.write("cut.toml", "dims = '4x4x2'\njobs = 300\nload = 1\nevent = [{at = 86400, action = "
                             "'fail-unit', target = 'z=0', duration = 7200}]");
    const auto asked =
        jsonOf("whatif study.toml --action fail-unit --target z=0 --duration 2h --at 'day 1'");
    EXPECT_EQ(asked["targets"][0]["effects"], jsonOf("compare study.toml cut.toml")["effects"]);
}

TEST_F(ErrorBars, WhatIfNamesWhatIsWrongWithItsQuestion) {
    for (const auto& [arguments, cause] : {
             std::pair("--action fail-unit", "needs --action and --target"),
             {"--action kill-job --target 1", "fail-link"},
             {"--action fail-link --target z=9", "--target: this 4x4x2 machine has no link"},
             {"--action fail-link --target each-lnk", R"(did you mean "each-link")"},
             {"--action maintenance --target all", "needs --duration"},
             {"--action fail-unit --target all --at 9000d", "--at: day 9000 00:00 is outside"},
             {"--action fail-unit --target all --repeats 0", "--repeats"},
             {"--action fail-unit --target each-unit --network flat --dims 30000",
              "limit is 20,000"},
         })
        EXPECT_THAT(refusal(std::string("whatif study.toml ") + arguments), HasSubstr(cause));
}

} // namespace
} // namespace toroscope::test
