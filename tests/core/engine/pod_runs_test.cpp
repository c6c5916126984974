#include "core/analysis/explain/job_walk.h"
#include "core/engine/batch.h"
#include "core/engine/pod/switch_settings.h"
#include "core/engine/timeline.h"
#include "core/machine/names.h"
#include "core/policy/external/fault.h"
#include "core/report/job_account.h"
#include "core/scenario/part_targets.h"
#include "core/scenario/what_if_targets.h"
#include "core/teaching/handout/answer_sheet.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/workload/slice_mix.h"
#include "tests/support/own_program.h"
#include "tests/support/pods.h"
#include "tests/support/scenario_text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace toroscope::test::pod_runs {

using testing::ElementsAre;
using testing::HasSubstr;

std::string onPod(int cubes, std::string_view rest) {
    return fmt::format("network = 'optical-pod'\ncubes = {}\n{}", cubes, rest);
}

Timeline played(const RunSetupPtr& setup) {
    Timeline timeline(setup);
    timeline.extendToEnd();
    return timeline;
}

/// Each start's place.
std::vector<std::string> placesOf(const RunSetupPtr& setup) {
    const History history = played(setup).history();
    std::vector<std::string> places;
    for (std::size_t index = 0; index < history.steps().size(); ++index)
        if (const Step& step = history.steps()[index]; step.kind == StepKind::Start)
            places.push_back(setup->machine->placeText(*step.placement));
    return places;
}

TEST(Pod, RoundsNeedsUpToSlices) {
    const auto slice = [](const Need& need, bool twists = false) {
        const RequestOrRefusal answer = pod::sliceFor(need, 64, twists);
        const auto* request = std::get_if<Request>(&answer);
        if (request == nullptr) return std::get<std::string>(answer);
        return fmt::format("{} {}", dimsText(request->shape), topologyName(request->topology));
    };
    EXPECT_EQ(slice({1}), "1x1x1 mesh");
    EXPECT_EQ(slice({3}), "1x2x2 mesh");
    EXPECT_EQ(slice({9}), "2x2x4 mesh");
    EXPECT_EQ(slice({32}), "2x4x4 mesh");
    EXPECT_EQ(slice({33}), "4x4x4 torus");
    EXPECT_EQ(slice({130}), "4x4x12 torus");
    EXPECT_EQ(slice({3072}), "12x16x16 torus");
    EXPECT_EQ(slice({256}, true), "4x8x8 twisted");
    EXPECT_EQ(slice({256, {}, Topology::Torus}, true), "4x8x8 torus");
    EXPECT_EQ(slice({8, {}, Topology::Torus}), "4x4x4 torus");
    EXPECT_EQ(slice({4, {4}}), "2x2x4 mesh");
    EXPECT_EQ(slice({30, {5, 3, 2}}), "4x4x8 torus");
    EXPECT_EQ(slice({300, {}, Topology::Twisted}), "8x8x16 twisted");
    EXPECT_THAT(slice({512, {8, 8, 8}, Topology::Twisted}), HasSubstr("cannot be twisted"));
    EXPECT_THAT(slice({300, {300}}), HasSubstr("takes 75 cubes"));
    EXPECT_THAT(slice({16, {2, 2, 2, 2}}), HasSubstr("3 dimensions"));
}

TEST(Pod, NamesReadBack) {
    const MachinePtr machine = podWith(2);
    for (const PartId part : machine->allParts().ids()) {
        const std::string name = machine->partName(part);
        ASSERT_THAT(targetUnits(*machine, nullptr, name).ids(), ElementsAre(part)) << name;
    }
    const auto named = [&](std::string_view target) {
        return partNames(*machine, targetUnits(*machine, nullptr, target).ids());
    };
    EXPECT_EQ(named("C1/h3, c0, c1/3,3,3"), "cube c0, host c1/h3 and chip c1/3,3,3");
    EXPECT_EQ(named("c1/-z ocs:y:1,2"), "face c1/-z and switch ocs:y:1,2");
    EXPECT_EQ(targetLinks(*machine, nullptr, "c0-1").count(), 192);
    EXPECT_EQ(targetLinks(*machine, nullptr, "ocs:x").count(), 16);
    for (const char* bad : {"c2", "c0/h16", "c0/4,0,0", "c1-0", "ocs:w:0,0", "c0/", "c0/+x:4,0"})
        EXPECT_THROW(targetUnits(*machine, nullptr, bad), InputError) << bad;
    EXPECT_THAT(targetKinds(*machine, Action::FailUnit),
                ElementsAre("each-host", "each-cube", "each-unit"));
    EXPECT_THAT(targetKinds(*machine, Action::FailLink), ElementsAre("each-link", "each-switch"));
}

TEST(Pod, OtherKindsRejectATwistedJob) {
    for (const char* network : {"multi-torus", "flat", "grid-torus"}) {
        const RunSetupPtr setup = setupOf(fmt::format(
            "network = '{}'\njob = [{{run = 1, shape = '4x4x8', topology = 'twisted'}}]", network));
        ASSERT_EQ(setup->workload->rejected.size(), 1U);
        EXPECT_THAT(setup->workload->rejected[0].reason, HasSubstr("only an optical pod"));
    }
}

TEST(Pod, ARefusalOfTheFixedTorusIsInThePodsWords) {
    const RunSetupPtr setup = setupOf("cubes = 7\nallocator = 'fixed'\n"
                                      "job = [{run = 1, shape = '4x8x8', topology = 'twisted'}]");
    EXPECT_THAT(setup->workload->rejected.at(0).reason, HasSubstr("finds no 4×8×8 twisted torus"));
}

TEST(Pod, SmallSlicesFillTheFullestCubeAndFirstOneThatLostALink) {
    EXPECT_THAT(placesOf(setupOf(onPod(3, R"(
        job = [{run = 9, size = 1}, {run = 9, size = 16}, {run = 9, size = 2}, {run = 9, size = 4},
               {run = 9, size = 128}]
        event = [{at = 0, action = 'fail-link', target = 'c1/+y:0,0'}])"))),
                ElementsAre("chip c1/0,0,0", "hosts c1/h4-7", "chips c1/0,1,0 and c1/1,1,0",
                            "host c1/h1", "cubes c0 c2"));
}

TEST(Pod, AFailureSwapsOneCubeThoughEarlierOnesAreFree) {
    for (const char* target : {"c3", "c3/h3", "c3/1,2,3", "c3/-x:1,2"}) {
        SCOPED_TRACE(target);
        const RunSetupPtr setup = setupOf(onPod(8, fmt::format(R"(
            job = [{{run = 10, size = 128}}, {{run = 100, size = 256}}]
            event = [{{at = 50, action = 'fail-unit', target = '{}'}}])",
                                                               target)));
        EXPECT_THAT(placesOf(setup), ElementsAre("cubes c0-1", "cubes c2-5", "cubes c2 c0 c4-5"));
        const History history = played(setup).history();
        const JobWalk walked = walkStep(history, history.at(fromSeconds(50)).step - 1);
        EXPECT_EQ(walked.walk.sentenceAt(3), "Spare cube c0 takes the place of cube c3.");
        EXPECT_EQ(history.ending()->makespan, 100);
    }
}

TEST(Pod, JobsThatStopTogetherEachGetTheirOwnCubesBack) {
    EXPECT_THAT(placesOf(setupOf(onPod(6, R"(
        job = [{run = 90, size = 128}, {run = 100, size = 128}]
        event = [{at = 50, action = 'fail-unit', target = 'c1/h0 c3/h0'}])"))),
                ElementsAre("cubes c0-1", "cubes c2-3", "cubes c2 c4", "cubes c0 c5"));
}

TEST(Pod, AFailedSwitchSlowsToriAndStopsNothing) {
    Timeline timeline = played(setupOf(onPod(4, R"(
        job = [{run = 1000, size = 128}, {run = 1000, size = 8}, {submit = 100, run = 15, size = 64}]
        event = [{at = 100, action = 'fail-link', target = 'ocs:x:1,2 ocs:y:0,0', duration = 160}])")));
    std::vector<double> ends;
    const History history = timeline.history();
    for (std::size_t index = 0; index < history.steps().size(); ++index)
        if (const Step& step = history.steps()[index]; step.kind == StepKind::Finish)
            ends.push_back(toSeconds(step.time));
    EXPECT_THAT(ends, ElementsAre(116, 1000, 1010));
    EXPECT_EQ(history.ending()->jobFailures, 0);
    EXPECT_EQ(history.stateAfter(history.steps().size()).traffic()->unitSecondsLost({}),
              128 * 10 + 64);
    timeline.seek(history.at(fromSeconds(200)));
    const Snapshot now = timeline.snapshot();
    EXPECT_EQ(pod::lostCircuits(*podOf(now.machine()), now.down, now.running).size(), 4U);
}

TEST(Pod, ExplainSaysWhatFailedSwitchesCostAJob) {
    const RunSetupPtr setup = setupOf(onPod(4, R"(
        job = [{id = 'T', run = 1000, size = 128}, {id = 'M', run = 1000, size = 8},
               {id = 'S', submit = 10, run = 5, size = 64}]
        event = [{at = 100, action = 'fail-link', target = 'ocs:y:1,2', duration = 320},
                 {at = 260, action = 'fail-link', target = 'ocs:y:0,0', duration = 80}])"));
    const auto account = [&](const char* job, double at) {
        return accountFor(setup, nullptr, {.job = job, .at = fromSeconds(at)});
    };
    EXPECT_FALSE(account("T", 99).slowing);
    EXPECT_FALSE(account("M", 300).slowing);
    EXPECT_FALSE(account("S", 300).slowing);
    EXPECT_EQ(account("T", 100).slowing.value().pace(), 15.0 / 16);
    EXPECT_THAT(slowingText(*setup->machine, account("T", 300).slowing.value()),
                HasSubstr("87.5% of full speed, because switch ocs:y:0,0 and switch ocs:y:1,2 are "
                          "down: along y, each face of its cubes has lost 2 of its 16"));
    const JobAccount ended = account("T", 5000);
    EXPECT_EQ(ended.slowing.value().spans.size(), 3U);
    EXPECT_EQ(ended.slowing->pace(), 1);
    EXPECT_NEAR(toSeconds(ended.slowing->lost()), toSeconds(ended.life.back().time) - 1000, 1e-5);
}

TEST(Pod, ALessonCanAskForAClickOnAChipALinkOrASwitch) {
    const auto stepFor = [](std::string_view answer) {
        return parseLesson(fmt::format(R"(
            format = 2
            lesson = 'pod'
            title = 'Pod'
            [[step]]
            id = 'click'
            title = 'Click'
            text = 'Look.'
            scene = {{network = 'optical-pod', cubes = 2, jobs = 1}}
            question = {{kind = 'click', ask = 'Which?', explain = 'So.', answer = '{}'}})",
                                       answer),
                           "pod.toml")
            .steps.front();
    };
    EXPECT_TRUE(judgeAnswer(stepFor("c0-1/h3"), "c1/0,0,3").right);
    const LessonStep link = stepFor("c0/+x:0,0 c0/-x:0,0");
    EXPECT_TRUE(judgeAnswer(link, "c0/+x:0,0").right && judgeAnswer(link, "c0/-x:0,0").right);
    EXPECT_THAT(plainText(judgeAnswer(link, "c0/0,0,0").hint), HasSubstr("Click a link"));
    EXPECT_EQ(answerSheetOf(stepFor("ocs:z:1,2")).answers.size(), 48U);
}

TEST(Pod, AJobIsPlacedByHandOnCubesInAnyOrder) {
    const auto placedOn = [](std::string_view nodes) {
        return placesOf(setupOf(onPod(4, fmt::format(R"(
            job = [{{id = 'A', run = 9, size = 128}}]
            event = [{{at = 0, action = 'overrule-job', target = 'A', nodes = '{}'}}])",
                                                     nodes))));
    };
    EXPECT_THAT(placedOn("192-255 64-127"), ElementsAre("cubes c3 c1"));
    EXPECT_THAT(placedOn("c3 c1"), ElementsAre("cubes c3 c1"));
    for (const char* bad : {"1-128", "c1 c1", "c0-3/h0-7"})
        EXPECT_THROW(placedOn(bad), InputError) << bad;
}

TEST(Pod, TheProductionMixKeepsItsSharesAndSuitsASmallPod) {
    double total = 0;
    for (const SliceShare& slice : tpuSliceMix())
        total += slice.percent;
    EXPECT_NEAR(total, 97.5, 1e-9);
    const RunSetupPtr setup = setupOf(onPod(64, "jobs = 5000"));
    const auto twisted = std::ranges::count_if(setup->workload->jobs, [&](const Job& job) {
        return setup->workload->requests[job.request].topology == Topology::Twisted;
    });
    EXPECT_NEAR(static_cast<double>(twisted) / 5000, 28.4 / 97.5, 0.02);
    EXPECT_TRUE(setupOf(onPod(3, ""))->workload->rejected.empty());
}

TEST(Availability, HoldsFromTheStartOfARunThatIsShorterThanARepair) {
    const auto setup = setupOf("network = 'flat'\ndims = '4000'\njobs = 20\njob-size = 1\n"
                               "mean-gap = 60\nmean-run = 60\navailability = 0.9");
    EXPECT_NEAR(runToEnd(setup).summary.capacity[static_cast<int>(Capacity::Down)], 0.1, 0.015);
}

TEST(Availability, IsTheShareOfTimeUpOnAnyKind) {
    const Summary summary = runToEnd(setupOf("network = 'flat'\ndims = 50\njob-size = 1\nload = "
                                             "0.1\navailability = 0.8\nrepair-hours = 2"))
                                .summary;
    EXPECT_NEAR(summary.capacity[static_cast<int>(Capacity::Down)], 0.2, 0.015);
    EXPECT_THROW(setupOf("availability = 0.9\nrepair-hours = 0"), InputError);
}

// The ready study has the whole table. Its slow points are those where a fixed torus hardly runs.
TEST(Pod, GoodputIsThatOfTheBinomialModel) {
    const auto goodput = [](const char* allocator, double up, int size, int jobs) {
        return 100 * runToEnd(setupOf(onPod(64, fmt::format("allocator = '{}'\navailability = {}\n"
                                                            "job-size = {}\njobs = {}\n"
                                                            "scheduler = 'fcfs'\nload = 2\n"
                                                            "mean-run = 172800\nrepair-hours = 24\n"
                                                            "warm-up = 2e6",
                                                            allocator, up, size, jobs))))
                         .summary.utilizationToLastArrival.value();
    };
    EXPECT_NEAR(goodput("any-cubes", 0.99, 256, 2000), 82.8, 2);
    EXPECT_NEAR(goodput("any-cubes", 0.995, 1024, 400), 75.1, 2);
    EXPECT_NEAR(goodput("any-cubes", 0.999, 2048, 2500), 67.9, 2);
    EXPECT_NEAR(goodput("any-cubes", 0.99, 3072, 200), 74.2, 2);
    EXPECT_NEAR(goodput("fixed", 0.995, 256, 4000), 72.6, 2);
}

TEST(Pod, TheExampleProgramPlacesSlicesThroughFailures) {
    Scenario scenario = scenarioOf(
        onPod(6, "jobs = 30\navailability = 0.99\nfailure-rate = 0.2\nrepair-hours = 1"));
    const TempFolder folder;
    useCommand(scenario, exampleCommand("pod_first_fit.py"), folder.path());
    const Summary summary = runToEnd(setupOf(scenario)).summary;
    EXPECT_EQ(summary.jobsCompleted, 30);
    EXPECT_GT(summary.jobFailures, 0);
}

TEST(Pod, AProgramsBadPlaceIsRefusedWithItsCause) {
    const auto faultOf = [](std::string_view place) {
        Scenario scenario = scenarioOf(onPod(4, R"(
            job = [{run = 9, size = 128}]
            event = [{at = 0, action = 'fail-link', target = 'c1/+x:0,0'}])"));
        const TempFolder folder;
        folder.write("own.py", pythonAllocator(fmt::format("return {{'placement': {}}}", place)));
        useCommand(scenario, "python3 own.py", folder.path());
        return played(setupOf(scenario)).history().ending()->fault->text;
    };
    EXPECT_THAT(faultOf("{'cubes': [0, 1]}"), HasSubstr("link c1/+x:0,0 is down"));
    EXPECT_THAT(faultOf("{'cubes': [0, 4]}"), HasSubstr("no cube 4"));
    EXPECT_THAT(faultOf("{'nodes': list(range(1, 129))}"), HasSubstr("whole cubes"));
}

} // namespace toroscope::test::pod_runs
