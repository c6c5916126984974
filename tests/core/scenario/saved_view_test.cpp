#include "core/machine/names.h"
#include "core/scenario/lab_scene.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/view_targets.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/source_text.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

SavedView viewFrom(const std::string& keys) {
    return parseScenario("[view]\n" + keys, "test.toml").study.view;
}

TEST(SavedViewFile, EveryKeySurvivesASave) {
    const Study study = parseScenario(R"([view]
        at = 5
        step = 2
        job = 7
        part = "1,2,3"
        second-node = "0,0,0"
        line = "y:1,3"
        camera = [10, -20.5, 2, 0.25, 0, -1]
        explode = 0.4
        slice = "z=3"
        isolate = true
        ring-order = true
        free-space = true
        weak-spots = true
        links = "Selected"
        side-by-side = false
        gantt = false
        gantt-times = [60, 7200.5]
        gantt-rows = [2.5, 64]
        breakpoints = [
            { when = "job-waits", job = 'a "b"', reason = "no-links", ticked = false },
            { when = "Utilization", level = 0.8 },
            { when = "time", at = 90 },
        ]
        fragmentation-chart = true
        panel = "compare"
        projection = "rotating"
        axes = "zx"
        flat-blocks = true
        link-load = true
        slice-node = "1,1,1"
        perspective = false
        turn-plane = "xy"
        spin = true
        rotation = [0, 1, 0, -1, 0, 0, 0, 0, 1])",
                                      "test.toml")
                            .study;
    EXPECT_EQ(study.view.job.text, "7");
    EXPECT_EQ(study.view.ganttTimes, std::pair(fromSeconds(60), fromSeconds(7200.5)));
    using enum Breakpoint::Kind;
    EXPECT_EQ(study.view.breakpoints,
              (std::vector<SavedView::Stop>{{{JobWaits, "a \"b\"", WaitReason::NoLinks}, false},
                                            {{.kind = Utilization, .level = 0.8}},
                                            {{.kind = AtTime, .time = fromSeconds(90)}}}));
    EXPECT_EQ(study.view.links, SavedView::Links::Selected);
    EXPECT_EQ(std::get<SavedView::Pose>(study.view.camera)[1], -20.5);
    EXPECT_EQ(parseScenario(studyText(study, {}), "saved.toml").study.view, study.view);
}

TEST(SavedViewFile, TheFrozenViewStillOpensWhole) {
    const auto path = sourceDir() / "tests/core/frozen/view-format-1.toml";
    const Study study = openScenario(path).study;
    const std::string text = sourceText("tests/core/frozen/view-format-1.toml");
    EXPECT_THAT(studyText(study, {}), testing::EndsWith(text.substr(text.find("\n[view]"))));
    const LabScene lab = labSceneFrom(study.view.lab);
    EXPECT_EQ(lab.tool, LabScene::Tool::Traffic);
    EXPECT_THAT(lab.topologies, testing::ElementsAre("ring:16", "torus:4x4"));
    EXPECT_TRUE(lab.againstSize && lab.playing && lab.cut && lab.traffic.torus);
    EXPECT_EQ(std::tie(lab.request.nodes, lab.request.ports, lab.request.rails, lab.request.core),
              std::tuple(500, std::optional(36), 2, design::CoreMode::Fixed));
    EXPECT_EQ(std::tie(lab.message.hops, lab.message.flits, lab.message.hopDelay, lab.bytes),
              std::tuple(6, 5, 2, 64));
    EXPECT_EQ(std::tie(lab.traffic.side, lab.traffic.dateline, lab.traffic.router.bufferFlits,
                       lab.traffic.seed, lab.load),
              std::tuple(4, flit::Dateline::Off, 3, std::uint64_t{7}, 0.25));
}

TEST(SavedViewFile, DefaultsAreNotWritten) {
    EXPECT_EQ(viewFrom("at = 3"), SavedView());
    EXPECT_THAT(studyText(Study(), {}), testing::Not(testing::HasSubstr("[view]")));
}

TEST(SavedViewFile, ABadValueGetsItsLineAndCause) {
    for (const auto& [keys, cause] : {
             std::pair("camera = 'frnt'", R"(did you mean "front")"),
             {"camera = [1, 2, 3]", "six numbers"},
             {"camera = [0, 100, 1, 0, 0, 0]", "elevation must be a number from -90 to 90"},
             {"camera = [0, 0, 0, 0, 0, 0]", "zoom"},
             {"camera = [nan, 0, 1, 0, 0, 0]", "azimuth"},
             {"explode = 2", "from 0 to 1"},
             {"isolate = 'yes'", "true or false"},
             {"panel = 'charts'", "details"},
             {"gantt-times = [9, 3]", "two numbers, the smaller first"},
             {"gantt-times = 60", "two numbers"},
             {"gantt-times = [-1, 3]", "gantt-times"},
             {"gantt-rows = [0, inf]", "gantt-rows must be a number"},
             {"breakpoints = ['failure']", "a list of tables"},
             {"breakpoints = [{ job = 1 }]", R"(needs "when")"},
             {"breakpoints = [{ when = 'job-start' }]", R"(did you mean "job-starts")"},
             {"breakpoints = [{ when = 'failure', job = 1 }]", R"(takes no "job")"},
             {"breakpoints = [{ when = 'job-waits' }]", R"(needs "reason")"},
             {"breakpoints = [{ when = 'utilization', level = 80 }]", "such as 0.8"},
             {"breakpoints = [{ when = 'time', at = 'noon' }]", "noon"},
             {"breakpoints = [{ when = 'failure', ticked = 1 }]", "true or false"},
             {"job = ''", "job is empty"},
             {"step = 1", R"(needs "at")"},
             {"rotation = [1, 0, 0, 1]", "square matrix"},
             {"lab = { topologies = 'ring:8', failed = '0-1 | 2-3' }", "more lists of links"},
             {"lab = { topologies = 'ring:8', chosen = '0 1 2' }", "two for a route"},
             {"lab = { pattern = 'hotspot' }", "did you mean \"hot-spot\""},
             {"lab = { columns = 3, rows = 1, step = 5 }", "must be from 0 to 4"},
             {"ring_order = true", R"(did you mean "ring-order")"},
         }) {
        EXPECT_THAT(
            inputErrorOf([&, text = keys] { viewFrom(text); }),
            testing::AllOf(testing::StartsWith("test.toml:2: "), testing::HasSubstr(cause)));
    }
}

TEST(SavedViewTargets, NamesThatFitAreFoundAndTheRestReported) {
    const auto setup = setupOf("network = 'crossbar'\ndims = '4x4x1'\njobs = 3");
    const ViewTargets targets = findViewTargets(
        viewFrom("job = 2\npart = 'x:0,0:0-1'\nslice = 'z=1'\nline = 'y:2,0'\naxes = 'xy'"),
        *setup->machine, *setup->workload);
    EXPECT_EQ(targets.job, setup->workload->find("2"));
    EXPECT_EQ(setup->machine->partName(targets.part.value()), "x:0,0:0-1");
    EXPECT_EQ(lineName(targets.line.value()), "y:2,0");
    ASSERT_EQ(targets.misfits.size(), 2);
    EXPECT_THAT(targets.misfits[0].what(), testing::StartsWith("test.toml:4: this 4x4x1 machine"));
    EXPECT_THAT(targets.misfits[1].what(), testing::StartsWith("test.toml:6: only a grid"));
}

TEST(SavedViewTargets, ABreakpointOnAJobThatTheRunLacksIsReportedAtItsLine) {
    const auto setup = setupOf("jobs = 3");
    const ViewTargets targets =
        findViewTargets(viewFrom("breakpoints = [\n{ when = 'job-ends', job = 2 },\n"
                                 "{ when = 'job-ends', job = 9 },\n{ when = 'job-ends' }]"),
                        *setup->machine, *setup->workload);
    EXPECT_EQ(targets.breakpoints.size(), 2);
    ASSERT_EQ(targets.misfits.size(), 1);
    EXPECT_STREQ(targets.misfits[0].what(), R"(test.toml:4: the run has no job "9")");
}

TEST(SavedViewTargets, AxesLeftOutFollowThoseNamed) {
    const auto setup = setupOf("network = 'grid-torus'\ndims = '3x1x3x3'\njobs = 3");
    const auto axesOf = [&](const std::string& letters) {
        return findViewTargets(viewFrom("axes = '" + letters + "'"), *setup->machine,
                               *setup->workload);
    };
    EXPECT_THAT(axesOf("w").axes, testing::ElementsAre(3, 0, 2));
    for (const char* letters : {"y", "xx", "v", "?"})
        EXPECT_EQ(axesOf(letters).misfits.size(), 1) << letters;
}

} // namespace
} // namespace toroscope::test
