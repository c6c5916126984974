#include "tests/support/machines.h"
#include "tests/ui/baseline.h"
#include "tests/ui/time_view_driver.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/line/line_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/scene/legend.h"

#include <QTest>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;

HeatPtr weakSpotsOf(const SnapshotPtr& snapshot) {
    return weakSpotMap(snapshot->machine(), ImpactGauge(snapshot).weakSpots());
}

class FailureViews : public testing::Test {
protected:
    FailureViews() {
        machine.resize(790, 610);
        line.resize(760, 170);
    }

    void present(bool heat = false) {
        const SnapshotPtr snapshot = staging.snapshot();
        for (PartView* view : views) {
            view->setSnapshot(snapshot);
            view->setHeat(heat ? weakSpotsOf(snapshot) : nullptr);
        }
    }

    /// A link and a unit down and a unit draining, in the middle of a full cube.
    void buryOutages() {
        staging.takeOut(staging.link("x:3,3:3-5"), 26h);
        staging.takeOut(staging.unit(1, 3, 3));
        staging.pin({{{6, 7}, {3}, {3}}});
        staging.fill(0.99);
        staging.takeOut(staging.unit(7, 3, 3));
        present();
    }

    /// The job's full-line torus, moved off a cut link.
    void rewireJob() {
        const Orders whole{{{0, 1, 2, 3, 4, 5, 6, 7}, {2}, {4}}};
        const Placement before = staging.wish(whole);
        staging.takeOut(before.links()[3]);
        selection.select(staging.place({8, {8, 1, 1}, Topology::Torus}));
        staging.fill(0.9);
        present();
        for (PartView* view : views)
            view->setMarks({{{Ghost::Kind::Former, before, "Before the failure"}}});
    }

    Staging staging{Network::MultiTorus};
    Selection selection;
    MachineView machine{&selection};
    LineView line{&selection};
    std::array<PartView*, 2> views{&machine, &line};
};

TEST_F(FailureViews, OutagesShowDeepInsideAFullMachine) {
    buryOutages();
    EXPECT_TRUE(matchesBaselineInEveryLook([&] { return machine.grabImage(); }, "machine_outages"));
    selection.setLine(lineAt(0, 3, 3));
    EXPECT_TRUE(matchesBaseline(line.grab().toImage(), "line_outages"));
}

TEST_F(FailureViews, BuriedOutagesCanBePointedAtAndSayWhenTheyEnd) {
    buryOutages();
    selection.setLine(lineAt(0, 3, 3));
    for (PartView* view : views) {
        showAt(*view, view->width(), view->height());
        const auto words = [&](PartId part) {
            hoverAt(*view, view->screenPositionOf(part));
            return view->hoverText().toStdString();
        };
        EXPECT_EQ(words(staging.link("x:3,3:3-5")), "Link x:3,3:3-5\nDown until day 1 02:00");
        EXPECT_THAT(words(staging.unit(1, 3, 3)), testing::StartsWith("Unit 1,3,3\nDown for good"));
        EXPECT_THAT(words(staging.unit(7, 3, 3)),
                    testing::HasSubstr("Draining, then down for good"));
        view->hide();
    }
}

TEST_F(FailureViews, DrainingABusyUnitRedrawsThoughNothingElseChanged) {
    staging.fill(1);
    Snapshot state = staging.state();
    machine.setSnapshot(std::make_shared<Snapshot>(state));
    const QImage before = machine.grabImage();
    state.outages[staging.unit(3, 3, 3)] = kNever;
    machine.setSnapshot(std::make_shared<Snapshot>(state));
    EXPECT_NE(machine.grabImage(), before);
}

TEST_F(FailureViews, OneFailedUnitShowsAmongAMillion) {
    staging = Staging(Network::Flat, {kMaxUnits});
    staging.takeOut(kMaxUnits / 2 + 500);
    present();
    const QPoint onSign = machine.screenPositionOf(kMaxUnits / 2 + 500) - QPoint(0, 5);
    EXPECT_EQ(machine.grabImage().pixelColor(onSign), colours().failure);
}

TEST_F(FailureViews, AFormerPlaceIsAGhostAndTheLineViewGoesToTheCut) {
    rewireJob();
    EXPECT_EQ(selection.line(), lineAt(0, 2, 4));
    EXPECT_TRUE(matchesBaseline(machine.grabImage(), "machine_former"));
}

TEST_F(FailureViews, FormerWiringShowsBesideTheNewOnOneLine) {
    staging = Staging(Network::MultiTorus, {8});
    const Placement before = staging.wish({{{2, 3, 4}, {0}, {0}}});
    staging.takeOut(staging.link("x:0,0:3-4"));
    selection.select(staging.pin({{{2, 3, 4}, {0}, {0}}}));
    present();
    line.setMarks({{{Ghost::Kind::Former, before, "Before the failure"}}});
    EXPECT_TRUE(matchesBaseline(line.grab().toImage(), "line_former"));
}

TEST_F(FailureViews, TheBreakToolOutlinesAndReportsWithoutSelecting) {
    staging.pin({{{0, 1, 2}, {0}, {0}}});
    present();
    machine.setOptions({.level = Level::Line});
    for (PartView* view : views) {
        showAt(*view, view->width(), view->height());
        std::vector<PartId> clicked;
        const QObject listener;
        QObject::connect(view, &PartView::partClicked, &listener,
                         [&](PartId part) { clicked.push_back(part); });
        view->setClickSelects(false);
        view->setBreakTool(true);
        EXPECT_EQ(view->cursor().shape(), Qt::BitmapCursor);
        EXPECT_EQ(pixelsOf(*view, colours().failure), 0);

        const std::vector<PartId> parts{staging.unit(1), staging.link("x:0,0:0-2")};
        for (const PartId part : parts) {
            hoverAt(*view, view->screenPositionOf(part));
            EXPECT_GT(pixelsOf(*view, colours().failure), 10);
            QTest::mouseClick(view, Qt::LeftButton, {}, view->screenPositionOf(part));
        }
        EXPECT_EQ(clicked, parts);
        EXPECT_FALSE(selection.job());

        view->setClickSelects(true);
        view->setBreakTool(false);
        EXPECT_EQ(view->cursor().shape(), Qt::ArrowCursor);
        EXPECT_EQ(pixelsOf(*view, colours().failure), 0);
        view->hide();
    }
}

TEST_F(FailureViews, TheHoverNoteIsAskedOnceForEachPartAndSnapshot) {
    present();
    showAt(line, 760, 170);
    int asked = 0;
    line.setHoverNote(
        [&](PartId part) { return QString("<b>%1</b>, note %2").arg(part).arg(++asked); });
    hoverAt(line, line.screenPositionOf(3));
    line.repaint();
    hoverAt(line, line.screenPositionOf(3) + QPoint(2, 0));
    EXPECT_EQ(line.hoverText().toStdString(), "Unit 3,0,0\nFree\n<b>3</b>, note 1");
    present();
    EXPECT_TRUE(line.hoverText().endsWith("note 2"));
    line.setHoverNote({});
    EXPECT_EQ(line.hoverText().toStdString(), "Unit 3,0,0\nFree");
}

TEST_F(FailureViews, HeatShowsTheInsideOfABusyMachine) {
    staging.fill(0.9);
    present(true);
    EXPECT_TRUE(matchesBaselineInEveryLook([&] { return machine.grabImage(); }, "machine_heat"));
}

TEST_F(FailureViews, ALoneWeakSpotShowsThroughTheHeatAndCanBePointedAt) {
    staging.fill(1);
    present();
    const std::vector<Impact::Level> mild(staging.machine().allParts().words().size() * 64,
                                          Impact::Level::Rewired);
    for (const PartId part : {staging.unit(2, 5, 2), staging.link("y:3,3:3-4")}) {
        std::vector levels = mild;
        levels[part] = Impact::Level::Stranded;
        machine.setHeat(weakSpotMap(staging.machine(), levels));
        const QPoint where = machine.screenPositionOf(part);
        EXPECT_EQ(machine.partAt(where), part);
        EXPECT_LT(qRed(machine.grabImage().pixel(where)), 150); // not amber
    }
}

TEST_F(FailureViews, HeatColoursALineAndIsNamedOnHover) {
    staging = Staging(Network::MultiTorus, {8});
    staging.pin({{{0, 1, 2}, {0}, {0}}});
    staging.place({3, {3, 1, 1}, Topology::Torus}).value();
    present(true);
    showAt(line, 760, 170);
    hoverAt(line, {1, 1});
    EXPECT_TRUE(matchesBaseline(line.grab().toImage(), "line_heat"));
    hoverAt(line, line.screenPositionOf(0));
    EXPECT_THAT(line.hoverText().toStdString(),
                testing::HasSubstr("If lost: stops a job: stranded"));
}

TEST_F(FailureViews, HeatGoesWhenTurnedOffOrOfAnotherMachine) {
    staging.fill(0.3);
    present();
    const QImage plain = machine.grabImage();
    present(true);
    EXPECT_GT(differingShare(machine.grabImage(), plain), 0.05);
    machine.setHeat(nullptr);
    EXPECT_EQ(machine.grabImage(), plain);
    machine.setHeat(weakSpotsOf(Staging(Network::Mesh, {2}).snapshot()));
    EXPECT_EQ(machine.grabImage(), plain);
}

TEST_F(FailureViews, TheLegendCountsOutagesAndHeat) {
    staging = Staging(Network::Mesh, {4});
    staging.pin({{{0, 1}, {0}, {0}}}, Topology::Mesh);
    staging.takeOut(0);
    staging.takeOut(3);
    staging.takeOut(staging.link("x:0,0:2-3"));
    Subject subject;
    subject.setSnapshot(staging.snapshot());
    subject.setHeat(weakSpotsOf(staging.snapshot()));
    QStringList texts;
    for (const LegendRow& row : legendOf(subject, {}))
        texts += row.text;
    EXPECT_EQ(texts.join('\n').toStdString(),
              "Losing a unit or link now\nStops a job: stranded · 2\nHarmless now · 2\nDown: 1 "
              "link, 1 unit\nDraining: 1 unit");
}

} // namespace
} // namespace toroscope::test
