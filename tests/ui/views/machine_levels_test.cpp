#include "tests/support/played_run.h"
#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/machine/scene_builder.h"
#include "ui/views/machine/weave_places.h"

#include <QRegularExpression>
#include <QTest>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

class MachineLevels : public testing::Test {
protected:
    void present(const SnapshotPtr& snapshot, const SceneOptions& options = {}) {
        view.resize(790, 610);
        view.setSnapshot(snapshot);
        view.setOptions(options);
        view.settle();
    }
    std::string words() const { return view.words().join('\n').toStdString(); }
    bool canReach(PartId part) const { return view.partAt(view.screenPositionOf(part)) == part; }

    Staging staging{Network::MultiTorus};
    Selection selection;
    MachineView view{&selection};
};

TEST_F(MachineLevels, AFullCubeCoversOverASixthOfASmallWindow) {
    staging.fill(1);
    present(staging.snapshot());
    int covered = 0;
    for (int y = 0; y < view.height(); y += 10)
        for (int x = 0; x < view.width(); x += 10)
            covered += view.partAt(QPointF(x, y)) ? 100 : 0;
    EXPECT_GT(covered, 0.17 * 1366 * 768);
}

TEST_F(MachineLevels, NoPartLiesUnderTheLegendAtAnyLevel) {
    selection.select(staging.pin({{{0, 1, 2, 3}, {0, 1, 2}, {0, 1}}}), 0);
    staging.fill(0.9);
    for (const QSize size : {QSize(790, 610), QSize(390, 560)}) {
        for (const Level level :
             {Level::Jobs, Level::Layers, Level::Job, Level::Line, Level::Unit}) {
            present(staging.snapshot(), {.level = level});
            view.resize(size);
            const QMarginsF kept = legendRoom(size);
            const double top = size.height() - (kept.left() > 0 ? 150 : kept.bottom());
            for (int y = static_cast<int>(top) + 1; y < size.height(); y += 6)
                for (int x = 0; x < (kept.left() > 0 ? kept.left() : size.width()); x += 6)
                    ASSERT_FALSE(view.partAt(QPointF(x, y))) << static_cast<int>(level);
        }
    }
}

TEST_F(MachineLevels, EveryUnitCanBeClickedInTheLayers) {
    staging.fill(0.8);
    present(staging.snapshot(), {.level = Level::Layers});
    for (PartId unit = 0; unit < 512; unit += 3)
        ASSERT_TRUE(canReach(unit)) << unit;
}

TEST_F(MachineLevels, EachPieceOfAJobIsLabelledAsOne) {
    staging.pin({{{0, 1, 2, 5, 6, 7}, {0, 1, 2}, {4, 5, 6, 7}}}, Topology::Mesh, "split");
    present(staging.snapshot());
    EXPECT_EQ(view.words().count("split"), 2);
    EXPECT_THAT(words(), HasSubstr("piece 2 of 2"));
    EXPECT_THAT(words(), HasSubstr("1 running job"));
}

TEST_F(MachineLevels, OnlyATorusHasAWrapAroundAndRollsUp) {
    const JobId torus = staging.pin({{{0, 2, 3, 1}, {0, 1}, {0}}});
    const JobId mesh = staging.pin({{{0, 1, 2, 3}, {0, 1}, {1}}}, Topology::Mesh);
    selection.select(torus);
    present(staging.snapshot(), {.level = Level::Job});
    EXPECT_THAT(words(), HasSubstr("Wrap-around"));
    present(staging.snapshot(), {.unfold = Unfold::Rolled});
    EXPECT_THAT(words(), HasSubstr("doughnut"));
    selection.select(mesh);
    EXPECT_THAT(words(), Not(HasSubstr("Wrap-around")));
    EXPECT_THAT(words(), HasSubstr("cannot roll up"));
}

TEST_F(MachineLevels, AWeaveHasEveryLinkOfItsJobOnceAndEachCableMeetsItsNodes) {
    staging.fill(0.7);
    const SnapshotPtr snapshot = staging.snapshot();
    Scene scene{.lattice = Lattice(staging.machine(), {}, 0), .camera = Camera(34, 24)};
    for (const RunningJob& job : snapshot->running) {
        const Weave weave = Weave::ofJob(staging.machine(), job);
        for (const double unfolding : {0.0, 0.5, 1.0, 1.4, 1.8, 2.0}) {
            const WeavePlaces places(scene.lattice, weave, unfolding);
            std::vector<PartId> links;
            for (int index = 0; index < weave.size() * 3; ++index) {
                Weave::Cell cell = weave.cellAt(index / 3);
                const int axis = index % 3;
                if (cell[axis] > 0) continue;
                for (const Strand& strand : weave.strands(axis, cell)) {
                    for (const LinkStep& step : strand)
                        links.push_back(step.link);
                    const auto paths = places.courses(scene, staging.machine(), axis, cell, strand);
                    const Vec3 start = paths.front().front() - places.node(cell);
                    cell[axis] = (cell[axis] + 1) % weave.side(axis);
                    const Vec3 end = paths.back().back() - places.node(cell);
                    ASSERT_LT(dot(start, start) + dot(end, end), 1e-9);
                }
            }
            std::ranges::sort(links);
            ASSERT_EQ(links, job.placement->links());
        }
    }
}

TEST_F(MachineLevels, ARolledLineIsARoundRingWithItsEndsAsCloseAsAnyNeighbours) {
    staging = Staging(Network::Torus, {8});
    const Weave weave = Weave::ofMachine(staging.machine()).value();
    const WeaveShape ring(weave, 1);
    const auto squared = [](const Vec3& way) { return dot(way, way); };
    for (double node = 0; const double next : {1, 2, 3, 4, 5, 6, 7, 0}) {
        EXPECT_NEAR(squared(ring.at({node, 0, 0})), squared(ring.at({})), 1e-9);
        EXPECT_NEAR(squared(ring.at({node, 0, 0}) - ring.at({next, 0, 0})),
                    squared(ring.at({}) - ring.at({1, 0, 0})), 1e-9);
        node = next;
    }
    EXPECT_FALSE(Weave::ofMachine(Staging(Network::Mesh, {8}).machine())->wrapsAtAll());
    EXPECT_FALSE(Weave::ofMachine(Staging(Network::Flat, {8}).machine()));
}

TEST_F(MachineLevels, EveryPartOfALineCanBeClicked) {
    staging.fill(0.9);
    const Lines& lines = *staging.machine().lines();
    const LineId line = lineAt(1, 3, 4);
    selection.setLine(line);
    present(staging.snapshot(), {.level = Level::Line});
    for (int position = 0; position < 8; ++position)
        EXPECT_TRUE(canReach(lines.unitOn(line, position)));
    for (int link = 0; link < std::ssize(lines.line(1).links); ++link)
        EXPECT_TRUE(canReach(lines.linkPart(line, link))) << link;
}

TEST_F(MachineLevels, AUnitsCablesSayWhereTheyLeadAndAClickGoesThere) {
    staging = Staging(Network::Torus);
    selection.select(std::nullopt, staging.unit(4, 1, 7));
    present(staging.snapshot(), {.level = Level::Unit});
    EXPECT_EQ(
        view.words().filter(QRegularExpression("^to ")),
        (QStringList{"to 2,1,7", "to 6,1,7", "to 4,0,7", "to 4,3,7", "to 4,1,5", "to 4,1,6"}));
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.screenPositionOf(staging.link("x:1,7:2-4")));
    EXPECT_EQ(selection.part(), staging.link("x:1,7:2-4"));
    EXPECT_THAT(words(), testing::StartsWith("Unit 4,1,7"));
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.screenPositionOf(staging.unit(6, 1, 7)));
    EXPECT_THAT(words(), testing::StartsWith("Unit 6,1,7"));
}

TEST_F(MachineLevels, AHiddenFailureIsBesideTheMachineUntilItIsOpenedUp) {
    const PartId link = staging.link("x:3,3:3-5");
    staging.takeOut(link);
    staging.fill(1);
    present(staging.snapshot());
    const QPoint card = view.screenPositionOf(link);
    EXPECT_LT(card.x(), legendRoom(view.size()).left());
    QTest::mouseClick(&view, Qt::LeftButton, {}, card);
    EXPECT_EQ(selection.part(), link);
    EXPECT_GT(view.screenPositionOf(link).x(), legendRoom(view.size()).left());
    EXPECT_EQ(view.screenPositionOf(staging.unit(7, 0, 7)), QPoint(-1, -1));
    EXPECT_TRUE(canReach(staging.unit(0, 0, 7)));
}

TEST_F(MachineLevels, ARewiringMovesFromTheOldPathAndSaysWhoseTheLinkWas) {
    PlayedRun run("dims = '8x1x1'\n[[job]]\nid = 'big'\nsubmit = 0\nrun = 900\nsize = 8\n"
                  "[[event]]\nat = 100\naction = 'fail-link'\ntarget = 'x:0,0:2-4'");
    present(run.at(50s));
    showAt(view, 790, 610);
    view.setSnapshot(run.at(100s));
    EXPECT_TRUE(view.isGliding());
    EXPECT_THAT(words(), Not(HasSubstr("New path of job big")));
    view.settle();
    EXPECT_THAT(words(), HasSubstr("New path of job big"));
    EXPECT_THAT(words(),
                HasSubstr("Link x:0,0:2-4\nFrom unit 2,0,0 to 4,0,0\nFailed; was job big’s"));
    view.setSnapshot(run.at(200s));
    EXPECT_THAT(words(), Not(HasSubstr("New path")));
}

TEST_F(MachineLevels, FreeSpaceSaysWhyTheHeadDoesNotFitAndAClickSelectsIt) {
    PlayedRun run("dims = '4x4x1'\nnetwork = 'mesh'\n"
                  "[[job]]\nid = 1\nsubmit = 0\nrun = 900\nshape = '4x3x1'\ntopology = 'mesh'\n"
                  "[[job]]\nid = 2\nsubmit = 5\nrun = 900\nshape = '2x2x1'\ntopology = 'mesh'");
    present(run.at(10s), {.freeSpace = true});
    EXPECT_THAT(words(),
                HasSubstr("Job 2 needs 4 units and 4 are free, but no hole has its shape"));
    EXPECT_THAT(words(), HasSubstr("In the way\n2 units taken"));
    QTest::mouseClick(&view, Qt::LeftButton, {}, {80, 110});
    EXPECT_EQ(selection.job(), JobId{1});
}

TEST_F(MachineLevels, AReservationThatALargeCandidateOverlapsIsDrawnAside) {
    Marks marks = staging.nearMiss({{{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1}}});
    marks.ghosts.push_back({Ghost::Kind::Reservation,
                            staging.wish({{{2, 3, 4, 5}, {0, 1, 2, 3}, {0, 1}}}), "Reserved"});
    Subject subject;
    subject.setSnapshot(staging.snapshot());
    subject.setMarks(marks);
    const Scene scene = buildScene(subject, {.viewport = {790, 610}});
    ASSERT_EQ(scene.callouts.size(), 1U);
    EXPECT_EQ(scene.callouts[0].text, "Nearest miss");
    EXPECT_TRUE(scene.labels.front().inset);
    EXPECT_EQ(scene.labels.front().text, "Reserved");

    // With no room for the model, it stays on the machine.
    const Scene low = buildScene(subject, {.viewport = {790, 300}});
    EXPECT_EQ(std::ranges::count(low.callouts, "Reserved", &SceneCallout::text), 1);
}

TEST_F(MachineLevels, PickingByHandGoesBackToTheWholeMachine) {
    present(staging.snapshot(), {.level = Level::Line});
    view.setClickSelects(false);
    EXPECT_EQ(view.options().level, Level::Jobs);
}

TEST_F(MachineLevels, AGridWithAFailedLinkIsDrawnFromTheFirstFrameOfUnfolding) {
    PlayedRun run("network = 'grid-torus'\ndims = '6x4'\njobs = 20\n"
                  "[[event]]\nat = 0\naction = 'fail-link'\ntarget = '1,1-2,1'");
    for (const Unfold unfold : {Unfold::No, Unfold::Rolled}) {
        present(run.at(2000s), {.unfold = unfold});
        EXPECT_THAT(words(), testing::StartsWith("The machine, 6×4 torus"));
    }
    EXPECT_THAT(words(), HasSubstr("\nFailed"));
    EXPECT_THAT(words(), Not(HasSubstr("while free")));
}

TEST_F(MachineLevels, JobsGrowInAndFadeOut) {
    PlayedRun run(threeJobs());
    Turnover turnover;
    turnover.note(*run.at(50s), *run.at(150s));
    turnover.advance(0.25);
    EXPECT_EQ(turnover.growthOf(JobId{1}), 0.25);
    ASSERT_EQ(turnover.leavers().size(), 1U);
    EXPECT_EQ(turnover.leavers()[0].placement->unitCount, 2);
    turnover.advance(0.75);
    EXPECT_TRUE(turnover.empty());
}

TEST_F(MachineLevels, OneLevelClosesBeforeTheNextOpensWithNoJump) {
    const Opening from{Level::Job, 1, 2};
    const Opening to{Level::Layers, 1};
    const LevelChange change(from, to);
    Opening before = change.at(0);
    EXPECT_EQ(before, from);
    for (int step = 1; step <= 1000; ++step) {
        const Opening now = change.at(step / 1000.0);
        ASSERT_NEAR(now.openness, before.openness, 0.02);
        ASSERT_NEAR(now.unfolding, before.unfolding, 0.02);
        ASSERT_TRUE(now.level == before.level || now.openness < 0.02);
        before = now;
    }
    EXPECT_EQ(before, to);
}

TEST_F(MachineLevels, DoubleClicksGoToAJobThenAUnitAndBack) {
    staging.fill(1);
    present(staging.snapshot());
    showAt(view, 790, 610);
    std::vector<Level> levels;
    QObject::connect(&view, &MachineView::levelChanged,
                     [&](Level level) { levels.push_back(level); });
    const auto doubleClick = [&](QPoint point) {
        QTest::mouseDClick(view.windowHandle(), Qt::LeftButton, {}, point);
        EXPECT_TRUE(view.isGliding());
        view.settle();
    };
    doubleClick(view.screenPositionOf(staging.unit(7, 0, 7)));
    doubleClick(view.screenPositionOf(staging.unit(7, 0, 7)));
    doubleClick({780, 40});
    EXPECT_EQ(levels, (std::vector{Level::Job, Level::Unit, Level::Jobs}));
}

} // namespace
} // namespace toroscope::test
