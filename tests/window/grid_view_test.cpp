#include "tests/window/window_test.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/grid/slice_map.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QSlider>
#include <QTabWidget>
#include <QTest>

namespace toroscope::test {
namespace {

class Projecting : public WindowTest {
protected:
    using Kind = Projection::Kind;

    /// Jobs 1 and 2 hold a third and a quarter of the nodes, and talk throughout.
    void openGrid(const std::string& dims, int nodes, const std::string& more = {}) {
        const auto job = [](int id, int size) {
            return "[[job]]\nid = " + std::to_string(id) +
                   "\nsubmit = 0\nrun = 9000\nsize = " + std::to_string(size) + "\n";
        };
        open("network = 'grid-torus'\ndims = '" + dims +
                 "'\npattern = 'all-to-all'\ncomm-fraction = 0.2\n" + job(1, nodes / 3) +
                 job(2, nodes / 4) + more,
             60);
    }
    void dragBy(QPoint step) {
        const QPoint from = grid().rect().center();
        QTest::mousePress(&grid(), Qt::LeftButton, {}, from);
        QMouseEvent move(QEvent::MouseMove, from + step, grid().mapToGlobal(from + step), {},
                         Qt::LeftButton, {});
        QApplication::sendEvent(&grid(), &move);
        QTest::mouseRelease(&grid(), Qt::LeftButton, {}, from + step);
    }
    QPoint placeOf(const std::string& name) {
        window.picture();
        return grid().screenPositionOf(part(name));
    }
    bool isDrawn(const std::string& name) { return placeOf(name) != QPoint(-1, -1); }
    bool offers(const QString& action) {
        return find<QAction>(action).isVisible() && find<QAction>(action).isEnabled();
    }
    GridView& grid() { return find<GridView>("grid scene"); }
    Selection& picked() { return workspace().selection; }
};

TEST_F(Projecting, ANodeIsPickedInEveryProjectionAndStaysSelected) {
    openGrid("3x3x3x3x3", 243);
    for (const Qt::Key key : {Qt::Key_5, Qt::Key_6, Qt::Key_7, Qt::Key_8}) {
        press(Qt::Key_Escape);
        press(key);
        EXPECT_EQ(grid().projection().kind, kProjectionKinds[key - Qt::Key_5]);
        EXPECT_THAT(hoverPart(grid(), "2,0,2,0,0"), HasSubstr("Node 2,0,2,0,0 Job 1 · 81 nodes"));
        clickPart(grid(), "2,0,2,0,0");
        EXPECT_EQ(picked().part(), part("2,0,2,0,0"));
        photograph("small " + projectionName(grid().projection().kind));
    }
    press(Qt::Key_5);
    EXPECT_EQ(picked().part(), part("2,0,2,0,0"));
    EXPECT_EQ(selectedJob(), "1");
}

TEST_F(Projecting, AnAxisChangesPlacesWithTheOneThatItReplaces) {
    openGrid("3x3x3x3x3", 243);
    const QPoint before = placeOf("0,0,2,2,0");
    choose("axis 1", "w");
    EXPECT_THAT(grid().projection().order, testing::ElementsAre(3, 1, 2, 0, 4));
    EXPECT_LT(placeOf("0,0,2,2,0").x(), before.x() - 50);
}

TEST_F(Projecting, NodesGlideToANewProjection) {
    openGrid("9x9x9x9x9", 59049);
    const PartId node = part("8,0,8,0,0");
    const QPoint before = placeOf("8,0,8,0,0");
    find<QAction>("projection Collapsed").trigger();
    ASSERT_TRUE(grid().isGliding());
    EXPECT_LE((grid().screenPositionOf(node) - before).manhattanLength(), 4);
    waitFor([&] { return (grid().screenPositionOf(node) - before).manhattanLength() > 90; });
    EXPECT_GT((placeOf("8,0,8,0,0") - before).manhattanLength(), 90);
    EXPECT_FALSE(grid().isGliding());
}

TEST_F(Projecting, FlatBlocksHideNoNode) {
    openGrid("4x4x4x4", 256);
    find<QAction>("flat blocks").trigger();
    settle();
    window.picture();
    photograph("flat");
    for (PartId node = 0; node < 256; ++node)
        ASSERT_EQ(grid().partAt(grid().screenPositionOf(node)), node);
    EXPECT_FALSE(offers("camera Top"));
}

TEST_F(Projecting, ExplodingUncoversTheMiddleOfABlock) {
    openGrid("5x5x5x3", 375);
    const PartId buried = part("2,2,2,0");
    EXPECT_NE(grid().partAt(placeOf("2,2,2,0")), buried);
    press(Qt::Key_E);
    EXPECT_EQ(grid().partAt(placeOf("2,2,2,0")), buried);
    photograph("exploded");
}

TEST_F(Projecting, WeakSpotsAndIsolationApply) {
    openGrid("4x4x4x4", 256);
    press(Qt::Key_W);
    EXPECT_THAT(hoverPart(grid(), "3,0,3,0"), HasSubstr("If lost: stops a job"));
    photograph("weak grid");
    press(Qt::Key_W);
    selectJob("1");
    press(Qt::Key_I);
    EXPECT_EQ(grid().partAt(placeOf("3,0,3,0")), part("3,0,3,0"));
    EXPECT_EQ(grid().partAt(placeOf("3,0,3,3")), std::nullopt);
}

TEST_F(Projecting, TheSliceFollowsSlidersMapSelectionAndCandidate) {
    openGrid("9x9x9x9x9", 59049);
    photograph("large nested");
    press(Qt::Key_6);
    EXPECT_FALSE(isDrawn("0,0,0,1,0"));
    QTest::keyClick(grid().findChild<QSlider*>("slice w"), Qt::Key_Right);
    EXPECT_TRUE(isDrawn("0,0,0,1,0"));

    auto& map = *grid().findChild<SliceMap*>();
    clickAt(map, map.positionOf(part("0,0,0,7,3")));
    EXPECT_TRUE(isDrawn("4,4,4,7,3"));

    picked().select(std::nullopt, part("1,2,3,2,5"));
    EXPECT_TRUE(isDrawn("8,8,8,2,5"));
    photograph("large slice");

    Placement inHand{.unitCount = 1};
    inHand.parts.add(part("4,4,4,8,8"));
    workspace().overlay.set(Overlay::Layer::Decision,
                            {{{Ghost::Kind::Candidate, inHand, "Being looked at"}}});
    EXPECT_THAT(hoverPart(grid(), "4,4,4,8,8"), HasSubstr("Being looked at"));
}

TEST_F(Projecting, ACollapsedCellCountsItsBusyNodes) {
    openGrid("3x3x3x3x3", 243);
    press(Qt::Key_7);
    // Jobs hold the first 141 nodes: five whole blocks of 27, and six nodes of the next.
    EXPECT_THAT(hoverPart(grid(), "2,0,0,0,0"),
                HasSubstr("Of the 9 nodes in this cell, 6 are busy"));
    EXPECT_THAT(hoverPart(grid(), "2,0,2,0,0"), HasSubstr("5 are busy"));
}

TEST_F(Projecting, TheRotatingProjectionTurnsByDragAndSpin) {
    openGrid("2x2x2x2x2", 32);
    ASSERT_EQ(grid().projection().kind, Kind::Rotating);
    photograph("hypercube");
    const QPoint start = placeOf("0,0,0,0,0");
    dragBy({90, 0});
    const QPoint dragged = placeOf("0,0,0,0,0");
    EXPECT_NE(dragged, start);
    EXPECT_EQ(grid().cameraPose().azimuth, CameraPose().azimuth);
    choose("plane 1", "v");
    find<QAction>("spin").trigger();
    waitFor([&] { return grid().screenPositionOf(0) != dragged; });
}

TEST_F(Projecting, OnlyWhatAppliesIsOffered) {
    openGrid("9x9x9x9x9", 59049);
    press(Qt::Key_8);
    EXPECT_EQ(grid().projection().kind, Kind::Nested);
    EXPECT_THAT(find<QComboBox>("projection").itemText(3).toStdString(), HasSubstr("1,024 nodes"));
    EXPECT_TRUE(offers("explode or close"));
    EXPECT_FALSE(find<QTabWidget>("lower tabs").isVisible());
    press(Qt::Key_G);
    EXPECT_TRUE(find<QTabWidget>("lower tabs").isVisible());

    openGrid("8x8", 64);
    EXPECT_FALSE(offers("explode or close"));
    EXPECT_FALSE(offers("projection Slice"));
    open("network = 'torus'\njobs = 5", 0);
    EXPECT_FALSE(grid().isVisible());
    EXPECT_FALSE(offers("link load"));
    EXPECT_TRUE(offers("explode or close"));
}

TEST_F(Projecting, AllTenNeighboursAndTheirLinksCanBePointedAt) {
    openGrid("9x9x9x9x9", 59049);
    picked().select(std::nullopt, part("4,4,4,4,0"));
    window.picture();
    const Grid& geometry = *shown().machine().grid();
    const std::vector<Hop> hops = geometry.neighbours(part("4,4,4,4,0"));
    ASSERT_EQ(hops.size(), 10U);
    for (const Hop& hop : hops)
        for (const PartId each : {hop.to, geometry.linkOf(hop)})
            EXPECT_EQ(grid().partAt(grid().screenPositionOf(each)), each);
    photograph("large neighbours");
    press(Qt::Key_L);
    EXPECT_THAT(hoverPart(grid(), "4,4,4,4,0"), HasSubstr("Busiest link: "));
    EXPECT_THAT(hoverPart(grid(), "4,4,4,4,0-4,4,4,5,0"), HasSubstr("flits, from job 1"));
    photograph("large load");
}

TEST_F(Projecting, ShiftClickSelectsTheFarEndOfARoute) {
    openGrid("3x3x3x3x3", 243);
    clickPart(grid(), "2,0,2,0,0");
    clickPart(grid(), "1,0,2,1,1", Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_EQ(picked().part(), part("2,0,2,0,0"));
    EXPECT_EQ(picked().secondNode(), part("1,0,2,1,1"));
    EXPECT_THAT(hoverPart(grid(), "1,0,2,1,0-1,0,2,1,1"), HasSubstr("Link 1,0,2,1,0-1,0,2,1,1"));
    photograph("route");
    press(Qt::Key_B);
    clickPart(grid(), "1,0,2,1,0-1,0,2,1,1");
    press(Qt::Key_B);
    EXPECT_TRUE(shown().down.contains(part("1,0,2,1,0-1,0,2,1,1")));
    EXPECT_EQ(picked().secondNode(), part("1,0,2,1,1"));
    clickPart(grid(), "2,0,2,0,0");
    EXPECT_EQ(picked().secondNode(), std::nullopt);
}

TEST_F(Projecting, AMessageTravelsANewRouteOnce) {
    openGrid("6x6", 36);
    picked().select(std::nullopt, part("0,0"));
    picked().setSecondNode(part("2,3"));
    EXPECT_EQ(grid().travelled(), 0);
    waitFor([&] { return grid().travelled() > 0; });
    window.picture();
    EXPECT_EQ(grid().travelled(), 1);
    press(Qt::Key_L);
    EXPECT_FALSE(grid().isGliding());
}

TEST_F(Projecting, AWrapAroundLinkIsPickedOnItsLoop) {
    openGrid("6x6", 36);
    clickPart(grid(), "5,2-0,2");
    EXPECT_EQ(picked().part(), part("5,2-0,2"));
}

TEST_F(Projecting, TheBreakToolCutsLinksUntilANodeIsCutOff) {
    openGrid("6x6", 36);
    press(Qt::Key_B);
    for (const char* link : {"3,4-4,4", "4,4-5,4", "4,3-4,4", "4,4-4,5"}) {
        clickPart(grid(), link);
        EXPECT_THAT(hoverPart(grid(), link), HasSubstr("Down"));
    }
    clickPart(grid(), "1,5");
    EXPECT_TRUE(shown().down.contains(part("1,5")));
    EXPECT_THAT(hoverPart(grid(), "4,4"), HasSubstr("Cut off"));
    photograph("cut off");
}

TEST_F(Projecting, ADoubleClickFliesToTheNodesBlock) {
    openGrid("9x9x9x9x9", 59049);
    const QPoint point = placeOf("4,0,4,6,2");
    QTest::mouseClick(&grid(), Qt::LeftButton, {}, point);
    QTest::mouseDClick(&grid(), Qt::LeftButton, {}, point);
    EXPECT_GT((placeOf("0,0,8,6,2") - placeOf("8,0,0,6,2")).manhattanLength(), 150);
    EXPECT_TRUE(grid().rect().contains(placeOf("0,0,8,6,2")));
    photograph("flown");
}

TEST_F(Projecting, TwoDimensionsStandBesideFive) {
    openExample("12", 3000);
    auto& other = find<GridView>("other grid scene");
    ASSERT_TRUE(other.isVisible());
    photograph("side by side");
    press(Qt::Key_6);
    press(Qt::Key_L);
    EXPECT_EQ(grid().projection().kind, Kind::Slice);
    EXPECT_EQ(other.projection().kind, Kind::Nested);
    EXPECT_EQ(other.projection().axes(), 2);
    photograph("side by side load");
    press(Qt::Key_Plus);
    EXPECT_GT(grid().cameraPose().zoom, 1);
    EXPECT_EQ(other.cameraPose().zoom, 1);
}

TEST_F(Projecting, AGridTurnsWithTheSwitchedMachineBesideIt) {
    drop(folder.write("pair.toml", "network = 'grid-torus'\ndims = '8x8x8'\njobs = 50\n"
                                   "[[branch]]\nname = 'switched'\nnetwork = 'torus'\n"
                                   "[view]\nbeside = 'switched'\nat = 20000\n"));
    auto& other = find<StageView>("other scene");
    ASSERT_TRUE(other.isVisible() && grid().isVisible());
    window.picture();
    dragBy({40, 10});
    EXPECT_NE(grid().cameraPose().azimuth, CameraPose().azimuth);
    EXPECT_EQ(other.cameraPose().azimuth, grid().cameraPose().azimuth);
    photograph("beside switched");
}

} // namespace
} // namespace toroscope::test
