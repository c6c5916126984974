#include "ui/panels/now_text.h"

#include <gtest/gtest.h>

namespace toroscope::test {
namespace {

using Obstacle = RunFacts::Obstacle;

TEST(NowText, SaysHowBusyTheMachineIs) {
    for (const auto& [busy, text] : {std::pair(0, "The machine is empty."),
                                     {1, "The machine is almost empty."},
                                     {256, "Half the machine is busy."},
                                     {384, "75% of the machine is busy."},
                                     {511, "The machine is almost full."},
                                     {512, "The machine is full."}})
        EXPECT_EQ(nowText({.units = 512, .busy = busy}), std::string(text) + " No job waits.");
}

TEST(NowText, SaysWhatHoldsTheFirstJobUp) {
    RunFacts facts{.units = 512, .busy = 256, .free = 251, .waiting = 74};
    for (const auto& [needed, obstacle, text] :
         {std::tuple(288, Obstacle::TooFewUnits,
                     "; the first needs 288 units and only 251 are free."),
          {64, Obstacle::NoShape,
           "; the first needs 64 units, and the 251 free ones do not fit its shape."},
          {64, Obstacle::NoLinks,
           "; there is room for the first, but the links that it needs are taken."},
          {64, Obstacle::FailedLink,
           "; there is room for the first, but a link that it needs has failed."},
          {64, Obstacle::AsLogged, "; the log starts the first later."},
          {1, Obstacle::Unknown, "; the first needs 1 unit."},
          {0, Obstacle::NoLinks, "."}}) {
        facts.needed = needed;
        facts.obstacle = obstacle;
        EXPECT_EQ(nowText(facts), std::string("Half the machine is busy. 74 jobs wait") + text);
    }
}

TEST(NowText, CountsAGridsNodes) {
    EXPECT_EQ(nowText({.noun = "node",
                       .units = 4096,
                       .busy = 4096,
                       .waiting = 1,
                       .needed = 1024,
                       .obstacle = Obstacle::TooFewUnits}),
              "The machine is full. 1 job waits; it needs 1,024 nodes and none is free.");
}

TEST(NowText, TellsOfTheLastEventAndOfFailures) {
    EXPECT_EQ(nowText({.event = "job 3 finishes", .unitsOut = 2, .linksOut = 1}),
              "Job 3 finishes. The machine is empty. No job waits. 2 units and 1 link are out of "
              "service.");
    EXPECT_EQ(nowText({.event = "x:0,0:0-1 fails", .linksOut = 1}),
              "x:0,0:0-1 fails. The machine is empty. No job waits. 1 link is out of service.");
}

TEST(NowText, TellsOfTheStartAndOfEachEnd) {
    using enum RunStatus;
    EXPECT_EQ(nowText({.hasBegun = false}),
              "The machine is empty. Press Play to let the jobs arrive.");
    EXPECT_EQ(nowText({.status = Finished}), "There are no jobs to run.");
    EXPECT_EQ(nowText({.status = Finished, .finished = 4000, .killed = 1}),
              "The run is over: 4,000 jobs finished and 1 was killed.");
    EXPECT_EQ(nowText({.status = CannotCope, .stranded = 2}),
              "The run ends here: the machine cannot cope, and 2 jobs did not finish.");
    EXPECT_EQ(nowText({.status = Halted}),
              "The run halts here, because your program gave no valid answer.");
}

} // namespace
} // namespace toroscope::test
