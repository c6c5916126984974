#include "core/analysis/explain/decision.h"
#include "core/analysis/explain/waiting.h"
#include "core/analysis/whatif/impact.h"
#include "core/engine/batch.h"
#include "tests/core/policy/own_program_test.h"
#include "tests/support/paths.h"
#include "tests/support/run_text.h"

#include <fstream>
#include <set>
#include <thread>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

class OwnAllocator : public OwnProgramTest {
protected:
    static std::vector<std::string> stepsOf(const StepLog& steps) {
        std::vector<std::string> lines;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            lines.push_back(textOf(steps[index]));
            if (const PlacementPtr& placement = steps[index].placement)
                lines.back() += testing::PrintToString(placement->ranks()) +
                                testing::PrintToString(placement->links());
        }
        return lines;
    }

    void expectSameAsFirstFit(std::string_view example, const std::string& toml) {
        SCOPED_TRACE(toml);
        Scenario scenario = scenarioOf("allocator = 'first-fit'\nload = 1.2\n" + toml);
        const RunResult builtIn = runToEnd(setupOf(scenario));
        useCommand(scenario, exampleCommand(example), folder.path());
        EXPECT_EQ(stepsOf(runToEnd(setupOf(scenario)).steps), stepsOf(builtIn.steps));
        EXPECT_GE(builtIn.summary.jobsCompleted, 100);
    }

    Scenario unrepeatable() {
        return scenarioWith(
            "network = 'grid-torus'\ndims = '6x6'\njobs = 250\nload = 1.1",
            pythonAllocator("return {'placement': {'nodes': random.sample(free, q['units'])}}",
                            "{'needs': ['job', 'time'], 'fuller_never_helps': True}"));
    }

    static std::size_t startOf(const History& history, std::string_view job) {
        std::size_t index = 0;
        while (history.steps()[index].kind != StepKind::Start ||
               (*history.setup()->workload)[history.steps()[index].job].name != job)
            ++index;
        return index;
    }

    static std::vector<std::string> storiesOf(const Weighing& weighing) {
        std::vector<std::string> stories;
        for (const CandidateGroup& group : groupCandidates(weighing.trace)) {
            for (const auto index : group.members) {
                const Candidate& candidate = weighing.trace.candidates[index];
                const CandidateStory story = storyOf(weighing, candidate);
                stories.push_back(std::string(nameOf(group.verdict)) + "|" + story.place + "|" +
                                  scoreFigure(weighing.trace, candidate) + "|" + story.why);
            }
        }
        return stories;
    }
};

TEST_F(OwnAllocator, TheExampleGivesFirstFitsPlacements) {
    for (const std::string toml :
         {"jobs = 300", "jobs = 200\nnetwork = 'torus'\ntorus-fraction = 0.5\nscheduler = 'fcfs'",
          "jobs = 200\ndims = '8x4x2'\ntorus-fraction = 0\nshape-bias = 'slim'",
          "jobs = 150\nnetwork = 'crossbar'\ndims = '3x5x4'",
          "jobs = 150\ndims='4x4x4'\nfailure-rate=0.3\nunit-failure-rate=0.2\nrepair-hours=5"})
        expectSameAsFirstFit("first_fit.py", toml);
}

TEST_F(OwnAllocator, TheGridExampleGivesFirstFitsPlacements) {
    for (const std::string toml :
         {"jobs = 150\nnetwork = 'grid-mesh'\ndims = '12x8'",
          "jobs = 120\nnetwork = 'grid-torus'\ndims = '4x3x5'\nwrap = 'xz'\n"
          "pattern = 'near-neighbour'\nunit-failure-rate = 0.2\nrepair-hours = 5"})
        expectSameAsFirstFit("grid_first_fit.py", toml);
}

TEST_F(OwnAllocator, EveryExampleIsUnderSixtyLines) {
    int examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sourceDir() / "examples")) {
        if (entry.path().extension() != ".py") continue;
        std::ifstream file(entry.path());
        EXPECT_LT(std::count(std::istreambuf_iterator<char>(file), {}, '\n'), 60) << entry.path();
        ++examples;
    }
    EXPECT_GE(examples, 3);
}

TEST_F(OwnAllocator, AProgramOfTheFirstProtocolStillWorks) {
    Scenario scenario = scenarioOf(R"(network = "mesh"
dims = "4x1x1"
seed = 7
job = [{id = 'a"é', run = 100.5, size = 2}, {id = "b", submit = 5, run = 20, size = 3},
       {id = "c", submit = 5, run = 500, size = 1}])");
    useCommand(scenario, "python3 allocator-protocol-1.py", sourceDir() / "tests/core/frozen",
               &errors);
    EXPECT_EQ(faultOf(scenario).text, "(no fault)") << errors;
    EXPECT_EQ(scheduleOf(setupOf(scenario)), "a\"é:0-100.5 c:5-505 b:100.5-120.5");
}

TEST_F(OwnAllocator, AGridsQuestionShowsWhatIsDown) {
    const Scenario scenario = scenarioWith(
        std::string(kTwoOnAGrid) + R"(event = [{at = 5, action = "fail-link", target = "2,0-2,1"},
            {at = 5, action = "fail-unit", target = "3,1"}, {at = 5, action = "drain-unit", target = "0,0"}])",
        pythonAllocator("print(hello['machine'], *(q.get(key) for key in "
                        "('shape', 'free', 'links', 'down', 'draining')), file=sys.stderr)\n"
                        "return {'placement': {'nodes': free[1::-1]}}"));
    const History history = historyOf(scenario);
    EXPECT_THAT(errors, HasSubstr("{'kind': 'grid', 'network': 'grid-mesh', 'dims': [4, 2], "
                                  "'wraps': [False, False]} None 00111110 1110111011010000 "
                                  "{'nodes': [7], 'links': [10]} {'nodes': [0], 'links': []}"));
    EXPECT_THAT(errors, HasSubstr("[question 2: job 2 at 10 s]"));
    EXPECT_EQ(history.steps()[startOf(history, "2")].placement->ranks(), (std::vector{3, 2}));
}

TEST_F(OwnAllocator, SeeksAndExplanationsReplayAProgramThatNeverRepeatsItself) {
    Timeline timeline(setupOf(unrepeatable()));
    timeline.extendToEnd();
    const History& history = timeline.history();
    ASSERT_EQ(history.ending()->status, RunStatus::Finished);
    int doubted = 0;
    for (std::size_t index = history.steps().size(); index-- > 0;) {
        const Step& step = history.steps()[index];
        if (step.kind != StepKind::Start || index % 5 != 0) continue;
        timeline.seek(history.after(index + 1));
        ASSERT_EQ(*timeline.snapshot().find(step.job)->placement, *step.placement);
        const DecisionReport report = explainStart(history, index);
        ASSERT_EQ(report.weighing.answer, *step.placement);
        doubted +=
            report.weighing.trace.note.starts_with("Asked again, the program answered") ? 1 : 0;
    }
    EXPECT_GT(doubted, 20);
}

TEST_F(OwnAllocator, ABranchHasItsParentsPastOnAnyThread) {
    const Scenario parent = unrepeatable();
    Scenario branch = parent;
    branch.events = scenarioOf("event = [{at = 9e4, action = 'fail-unit', target = '0,0', "
                               "duration = 5e3}]")
                        .events;
    const std::array setups{setupOf(parent), setupOf(branch)};
    std::array<std::vector<std::string>, 4> runs;
    {
        std::vector<std::jthread> threads;
        threads.reserve(runs.size());
        for (std::size_t index = 0; index < runs.size(); ++index)
            threads.emplace_back(
                [&, index] { runs[index] = stepsOf(runToEnd(setups[index % 2]).steps); });
    }
    EXPECT_EQ(runs[0], runs[2]);
    EXPECT_EQ(runs[1], runs[3]);
    const History history = historyOf(parent);
    const std::size_t before = history.at(fromSeconds(9e4) - kTick).step;
    EXPECT_GT(before, 50);
    EXPECT_EQ(std::ranges::mismatch(runs[0], runs[1]).in1 - runs[0].begin(), before);
    EXPECT_EQ(firstDifference(*setups[0], *setups[1]), fromSeconds(9e4));
    EXPECT_EQ(firstDifference(*setups[0], *setupOf(unrepeatable())), Time::min());
}

TEST_F(OwnAllocator, CandidatesScoresAndNotesAreToldLikeABuiltIns) {
    const History history = historyOf(scenarioWith(
        kTwoOnALine, pythonAllocator(R"(
at = lambda *xs: {"positions": [xs, [0], [0]]}
weighed = [{**at(0, 1), "note": "my favourite"}, at(0, 3), {**at(4, 5), "score": 9},
           {**at(3, 5), "score": 1, "note": "gappy"}, at(3)]
said = {"candidates": weighed, "score": 4.5, "note": "Hm."} if q["explain"] else {}
return {"placement": at(3, 4), **said})",
                                     "{'score_name': 'Fit', 'higher_is_better': True}")));
    const Weighing weighing = explainStart(history, startOf(history, "2")).weighing;
    EXPECT_EQ(weighing.trace.own.name, "Fit");
    EXPECT_EQ(weighing.trace.note,
              "Hm. Left out, as off the machine or not what the job asks for: 1 candidate.");
    EXPECT_THAT(storiesOf(weighing),
                testing::ElementsAre(
                    "chosen|x 3-4, y 0, z 0|4.5|the program's choice",
                    "worse|x 4-5, y 0, z 0|9|scores 9, which is better than the choice's 4.5",
                    "worse|x 3 5, y 0, z 0|1|gappy",
                    "no-wiring|x 0 3, y 0, z 0||link x:0,0:1-2 held by job 1",
                    "units-taken|x 0-1, y 0, z 0||unit 1,0,0 held by job 1 (my favourite)"));
}

TEST_F(OwnAllocator, AGridsCandidatesAreRecordedWithTheAnswer) {
    const History history = historyOf(scenarioWith(kTwoOnAGrid, pythonAllocator(R"(
assert not q["explain"]
return {"placement": {"nodes": free[:2]}, "candidates": [{"nodes": [1, 5]}, {"nodes": [6, 7]}]})")));
    const Weighing weighing = explainStart(history, startOf(history, "2")).weighing;
    EXPECT_EQ(weighing.trace.note, "");
    EXPECT_THAT(storiesOf(weighing),
                testing::ElementsAre("chosen|nodes 2-3||the program's choice",
                                     "worse|nodes 6-7||it would serve, but was not chosen",
                                     "units-taken|nodes 1 5||node 1,0 held by job 1"));
}

TEST_F(OwnAllocator, ABugInExplainingCostsOnlyTheExplanation) {
    const History history = historyOf(scenarioWith(
        kTwoOnAGrid, pythonAllocator("return {'placement': {'nodes': free[:2]}, 'score': 1 / "
                                     "(not q['explain'] or q['job']['id'] == '2')}")));
    EXPECT_THAT(explainStart(history, startOf(history, "1")).weighing.trace.note,
                HasSubstr("Asked to explain, the program exited with status 1 without answering: "
                          "ZeroDivisionError"));
    EXPECT_EQ(explainStart(history, startOf(history, "2")).weighing.trace.note, "");
}

TEST_F(OwnAllocator, WhyWaitingGivesTheBuiltInsReasons) {
    Scenario scenario = scenarioOf("allocator = 'first-fit'\ndims = '4x4x4'\njobs = 120\nload = 2");
    const History builtIn = historyOf(scenario);
    useCommand(scenario, exampleCommand("first_fit.py"), folder.path());
    const History own = historyOf(scenario);
    std::set<WaitReason> seen;
    for (std::size_t step = 40; step < own.steps().size(); step += 23) {
        for (const WaitingJob& waiting : own.stateAfter(step).queue().front(6)) {
            const auto expected = explainWait(builtIn.stateAfter(step), waiting.job);
            const auto report = explainWait(own.stateAfter(step), waiting.job);
            ASSERT_EQ(report.has_value(), expected.has_value());
            if (!report) continue;
            EXPECT_EQ(report->reason, expected->reason);
            EXPECT_FALSE(report->blockers.jobs.empty());
            seen.insert(report->reason);
        }
    }
    EXPECT_GE(seen.size(), 3);
}

TEST_F(OwnAllocator, AProgramThatAlwaysRefusesCannotCopeAndIsToldWhatItMissed) {
    const History history =
        historyOf(scenarioWith(kTwoOnALine, pythonAllocator("return {'placement': None}")));
    EXPECT_EQ(history.ending()->cannotCopeCause,
              "the allocator does not place job 2, even on the idle machine");
    EXPECT_THAT(explainWait(history.stateAfter(3), JobId{1})->sentence,
                HasSubstr("A valid placement exists"));
}

TEST_F(OwnAllocator, GaugesNeverAskTheProgram) {
    Timeline timeline(setupOf(
        scenarioWith(kTwoOnAGrid, pythonAllocator("print('asked', file=sys.stderr)\n"
                                                  "return {'placement': {'nodes': free[:2]}}"))));
    timeline.extendToEnd();
    errors.clear();
    timeline.seek(timeline.history().at(fromSeconds(20)));
    const auto snapshot = std::make_shared<const Snapshot>(timeline.snapshot());
    EXPECT_EQ(snapshot->largestFit->unitCount, 4);
    EXPECT_EQ(ImpactGauge(snapshot).weakSpots({})[0], Impact::Level::Rewired);
    EXPECT_EQ(errors, "");
}

} // namespace
} // namespace toroscope::test
