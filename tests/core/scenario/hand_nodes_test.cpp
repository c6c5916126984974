#include "core/analysis/explain/job_walk.h"
#include "core/scenario/prepare.h"
#include "core/scenario/scenario_file.h"
#include "core/teaching/lesson/student_edits.h"
#include "tests/support/bad_input.h"
#include "tests/support/played_run.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// On 16 nodes, job 1 holds 8 from 0 to 100 s, job 2 waits for all, and job 3 waits behind it.
/// The event's table begins on line 1.
std::string withEventOnJob3(const std::string& keys, const std::string& machine = "'grid-mesh'") {
    return "event = [{ target = 3, " + keys + " }]\nnetwork = " + machine +
           "\ndims = '4x4'\nscheduler = 'fcfs'\n"
           "job = [{size = 8, run = 100}, {size = 16, run = 10}, {size = 3, run = 10}]";
}

std::size_t startOfJob3(const History& history) {
    std::size_t index = 0;
    while (history.steps()[index].kind != StepKind::Start || history.steps()[index].job != JobId{2})
        ++index;
    return index;
}

std::vector<std::string> warningsOfPreparing(const std::string& toml) {
    LogCache logs;
    return prepareRun(parseScenario(toml, "test.toml").scenario, logs).warnings;
}

TEST(HandNodes, APlacedJobStartsOutOfTurnWithItsRanksInTheOrderGiven) {
    for (const char* network : {"'grid-mesh'", "'grid-torus'\npattern = 'all-to-all'", "'flat'"}) {
        PlayedRun run(
            withEventOnJob3("at = 5, action = 'place-job', nodes = [15, 9, 10]", network));
        const Step& start = run.history().steps()[startOfJob3(run.history())];
        EXPECT_EQ(start.time, fromSeconds(5)) << network;
        EXPECT_THAT(start.placement->ranks(), ElementsAre(15, 9, 10));
        EXPECT_FALSE(canWalk(*run.history().setup(), start));
        EXPECT_THAT(run.at(fromSeconds(6))->find(JobId{2})->placement->units(),
                    ElementsAre(9, 10, 15));
    }
}

TEST(HandNodes, AnOverruleMovesAStart) {
    PlayedRun run(withEventOnJob3("at = 110, action = 'overrule-job', nodes = '13-15'"));
    const Step& start = run.history().steps()[startOfJob3(run.history())];
    EXPECT_TRUE(start.overruled);
    EXPECT_THAT(start.placement->ranks(), ElementsAre(13, 14, 15));
}

TEST(HandNodes, APlaceThatIsTakenOrLeftOutChangesNothing) {
    for (const auto& [place, warning] :
         {std::pair("nodes = '7-9'", ""),
          {"nodes = '8 9'",
           R"(test.toml:1: place-job is left out: it names 2 nodes, and job "3" takes 3)"},
          {"positions = [[0, 1, 2], [3], [0]]",
           "test.toml:1: place-job is left out: on a grid, give nodes in place of positions"}}) {
        const std::string toml =
            withEventOnJob3(std::string("at = 5, action = 'place-job', ") + place);
        PlayedRun run(toml);
        EXPECT_EQ(run.history().steps()[startOfJob3(run.history())].time, fromSeconds(110));
        EXPECT_EQ(std::ranges::count(warningsOfPreparing(toml), warning), *warning != 0 ? 1 : 0);
    }
    EXPECT_THAT(warningsOfPreparing(
                    withEventOnJob3("at = 5, action = 'place-job', nodes = '8-10'", "'mesh'")),
                testing::Contains(HasSubstr("give positions in place of nodes")));
}

TEST(HandNodes, ABadListGetsItsLineAndCause) {
    for (const auto& [place, cause] :
         {std::pair("nodes = [8, 9, 16]", "node 16 is outside the machine"),
          {"nodes = '8-9 8'", "node 8 is named twice"},
          {"nodes = ['1,2', '2,2', '3,2']", "must be nodes' numbers"},
          {"nodes = [8, -9]", "must be nodes' numbers"},
          {"nodes = []", "must be nodes' numbers"},
          {"nodes = '0-99999999'", "0-99999999"},
          {"nodes = [8], positions = [[0], [0], [0]]", R"(either "positions" or "nodes")"}}) {
        EXPECT_THAT(
            refusalOf(withEventOnJob3(std::string("at = 5, action = 'place-job', ") + place)),
            testing::AllOf(testing::StartsWith("test.toml:1: "), HasSubstr(cause)));
    }
}

TEST(HandNodes, TheOrderSurvivesASaveAndALessonsEdit) {
    const HandPlace place = std::vector<PartId>{15, 9, 10};
    const Study study =
        parseScenario(withEventOnJob3("at = 5, action = 'place-job', nodes = '15, 9, 10'"), "a")
            .study;
    const std::string saved = studyText(study, {});
    EXPECT_THAT(saved, HasSubstr(R"(nodes = "15 9-10")"));
    EXPECT_EQ(parseScenario(saved, "b").scenario.events.at(0).place, place);

    const std::string edit = "place-job 3 on 15,9-10 at 5";
    EXPECT_EQ(StudentEdits::parse(edit, {}).events.at(0).place, place);
    EXPECT_EQ(StudentEdits::parse(edit, {}).text(), edit);
}

TEST(HandNodes, APageGoesBackOnlyOnceAllOfItIsFree) {
    // Job 1 has the pages of nodes 0 to 7. Job 3 takes parts of the other two, and ends first.
    PlayedRun run(withEventOnJob3("at = 5, action = 'place-job', nodes = [8, 15, 9]",
                                  "'grid-mesh'\nallocator = 'paging'\npage-size = 1"));
    const std::size_t end = startOfJob3(run.history()) + 1;
    ASSERT_EQ(run.history().steps()[end].kind, StepKind::Finish);
    const JobWalk walked = walkStep(run.history(), end);
    EXPECT_EQ(walked.walk.sentenceAt(0), "Pages to give back: 2.");
    EXPECT_THAT(walked.walk.sentenceAt(1), HasSubstr("goes back in the free page list"));
    EXPECT_EQ(walked.walk.size(), 4U);
}

} // namespace
} // namespace toroscope::test
