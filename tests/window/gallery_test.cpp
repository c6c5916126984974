#include "tests/window/window_test.h"

#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/gallery.h"
#include "ui/features/netlab/graph/graph_view.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/views/plot/plot_view.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QTableWidget>
#include <QTest>
#include <QTextDocumentFragment>

namespace toroscope::test {
namespace {

class GalleryTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("03", 0);
        press(Qt::Key_2, Qt::ControlModifier);
        showTab("network lab", "Gallery");
    }

    Gallery& gallery() { return find<Gallery>(); }
    Exhibit& exhibit(int index = 0) { return *gallery().exhibits().at(index); }

    void stage(const std::vector<std::string>& specs, bool cut = false) {
        gallery().showTopologies(specs, cut);
        settle();
    }

    /// The cells of a row of figures, joined by "|".
    std::string figure(const QString& label) {
        auto& table = find<QTableWidget>("topology figures");
        for (int row = 0; row < table.rowCount(); ++row)
            if (table.verticalHeaderItem(row)->text() == label) return rows(table)[row];
        return "(no row)";
    }

    std::string caption(int index = 0) {
        const QString text = exhibit(index).findChild<QLabel*>("exhibit caption")->text();
        return QTextDocumentFragment::fromHtml(text)
            .toPlainText()
            .remove("■")
            .simplified()
            .toStdString();
    }

    /// `name` is a node's or a link's.
    void clickGraph(const std::string& name, int index = 0) {
        const topology::Interconnect& network = exhibit(index).account()->network;
        const GraphPart target =
            name.find('-') == std::string::npos
                ? GraphPart{GraphPart::Kind::Node, network.nodeNamed(name)}
                : GraphPart{GraphPart::Kind::Link, network.linksNamed(name).front()};
        clickAt(exhibit(index).view(), exhibit(index).view().screenPositionOf(target));
    }

    int linksThatLook(DrawnLink::Look look, int index = 0) {
        return static_cast<int>(
            std::ranges::count(exhibit(index).view().drawing().links, look, &DrawnLink::look));
    }

    void snap(const QString& name) {
        if (!qEnvironmentVariableIsSet("TOROSCOPE_PICTURES")) return;
        QTest::qWait(50);
        for (Exhibit* each : gallery().exhibits())
            each->view().settle();
        photograph("gallery-" + name);
    }
};

TEST_F(GalleryTest, OpensOnFourNetworksAndTakesMoreFromTheForm) {
    EXPECT_EQ(figure("Diameter"), "8|4|3|4");
    EXPECT_EQ(figure("Bisection"), "2|8|10|32");
    snap("opening");
    choose("topology family", "Circulant");
    find<QLineEdit>("topology parameter 1").setText("210");
    type("topology parameter 2", "1,86,94");
    EXPECT_EQ(figure("Bisection"), "2|8|10|32|77 to 110 (published 362)");

    type("topology parameter 2", "1,200");
    EXPECT_THAT(words("topology message"),
                testing::StartsWith("Circulant: generator 200 is not from 1 to 105"));
    type("topology parameter 2", "");
    EXPECT_EQ(words("topology message"), "Generators needs whole numbers, such as 1,6.");
    type("topology parameter 1", "16,1");
    EXPECT_EQ(words("topology message"), "Nodes needs one whole number, such as 16.");
    snap("refused");
    clickGraph("0");
    choose("topology family", "Hypercube");
    click("topology replace");
    EXPECT_EQ(figure("Diameter"), "4|4|3|4|6");
    EXPECT_EQ(words("topology message"), "");
    auto& close = *exhibit(1).findChild<QAbstractButton*>("exhibit close");
    clickAt(close, close.rect().center());
    clickItem(find<QMenu>("topology presets menu"), "Add Gordon");
    EXPECT_EQ(figure("Nodes"), "16|16|40|210|64");
}

TEST_F(GalleryTest, OneClickShowsShellsAndTwoARoute) {
    stage({"torus:6x6", "fat-tree:2,3", "hypercube:4"});
    clickGraph("1,1");
    EXPECT_EQ(caption(), "Terminals by hops from 1,1: 4 at 1, 8 at 2, 10 at 3, 8 at 4, 4 at 5, "
                         "1 at 6.");
    EXPECT_EQ(exhibit().view().drawing().labelOf(0), "2");
    clickGraph("0", 1);
    clickGraph("7", 1);
    EXPECT_EQ(caption(1), "0 to 7: 6 hops. Shortest paths: 16.");
    clickGraph("0000", 2);
    snap("shells");
    clickGraph("5,2");
    EXPECT_EQ(caption(), "1,1 to 5,2: 3 hops. Shortest paths: 3.");
    EXPECT_EQ(linksThatLook(DrawnLink::Look::Raised), 7);
    clickAt(exhibit().view(), {2, 2});
    EXPECT_EQ(linksThatLook(DrawnLink::Look::Raised), 0);
}

TEST_F(GalleryTest, DrawsTheCutAndTheLoads) {
    stage({"gordon", "circulant:16:1,6", "mesh:6x6", "fat-tree:4,2"});
    click("topology cut");
    EXPECT_EQ(linksThatLook(DrawnLink::Look::Raised, 0), 32);
    EXPECT_EQ(linksThatLook(DrawnLink::Look::Raised, 1), 10);
    EXPECT_THAT(caption(), HasSubstr("96 cables"));
    snap("cut");
    stage({"mesh:4x4", "torus:4x4"});
    click("topology loads");
    EXPECT_THAT(caption(), HasSubstr("to 19.5"));
    EXPECT_EQ(caption(1), "Every link carries 8.0.");
    snap("loads");
}

TEST_F(GalleryTest, FailedLinksMoveTheFiguresUntilTheyAreRepaired) {
    stage({"ring:8"});
    click("topology break");
    clickGraph("0-1");
    EXPECT_EQ(figure("Diameter"), "7 (was 4)");
    EXPECT_EQ(figure("Bisection"), "1 (was 2)");
    clickGraph("4-5");
    EXPECT_EQ(figure("Diameter"), "- (was 4)");
    EXPECT_THAT(words("topology notes"), HasSubstr("disconnected"));
    EXPECT_EQ(find<QLineEdit>("topology failures").text(), "0-1 4-5");
    snap("failed");
    clickGraph("0-1");
    EXPECT_EQ(linksThatLook(DrawnLink::Look::Failed), 1);
    click("topology repair");
    EXPECT_EQ(figure("Diameter"), "4");
    type("topology failures", "0-2");
    EXPECT_THAT(words("topology message"), HasSubstr("node 0 joins 1 and 7"));
    type("topology failures", "2-3");
    EXPECT_EQ(figure("Links"), "7 (was 8)");
}

TEST_F(GalleryTest, FollowsAndChecksSwissT1sTable) {
    stage({});
    showTab("gallery panels", "Routing table");
    click("routing add");
    EXPECT_THAT(words("routing verdict"), HasSubstr("All 56 routes arrive by shortest paths"));
    auto& table = find<QTableWidget>("routing table");
    clickCell(table, table.model()->index(1, 3));
    EXPECT_THAT(caption(), HasSubstr("2 → 7 → 4"));
    QTest::keyClick(&table, Qt::Key_6);
    QTest::keyClick(table.findChild<QLineEdit*>(), Qt::Key_Return);
    settle();
    EXPECT_THAT(words("routing verdict"), HasSubstr("1 cannot arrive"));
    snap("routing");
    click("routing restore");
    EXPECT_EQ(rows(table)[1], "1|-|3|7|5|3|7|5");
}

TEST_F(GalleryTest, ChartsEachKindAgainstSize) {
    showTab("gallery panels", "Against size");
    const Plot& plot = find<PlotView>("growth chart 1").plot();
    ASSERT_EQ(plot.curves.size(), 8);
    EXPECT_EQ(plot.curves[2].name, "2D torus");
    EXPECT_EQ(plot.curves[2].points.back().x, 4096);
    EXPECT_EQ(plot.curves[2].points.back().y, 64);
    snap("growth");
    choose("growth figure 1", "Links");
    EXPECT_EQ(plot.curves[2].points.back().y, 8192);
}

TEST_F(GalleryTest, SetsOurFiguresBesideThePublished) {
    clickItem(find<QMenu>("topology presets menu"),
              "Compare the published circulants and fat-tree");
    EXPECT_THAT(figure("Mean distance"), HasSubstr("3.6747 (published 3.68)|3.9809"));
    snap("published");
    click("topology cut");
    showTab("gallery panels", "Published figures");
    EXPECT_THAT(rows(find<QTableWidget>("topology errata"))[2], HasSubstr("77 to 110|362"));
    snap("errata");
}

TEST_F(GalleryTest, SearchesAndKeepsTheBestWhenStopped) {
    stage({});
    click("circulant search");
    EXPECT_THAT(words("search verdict"), HasSubstr("mean distance 3.6747 and diameter 5. No "));
    EXPECT_EQ(figure("Nodes"), "167");

    find<QSpinBox>("search degree").setValue(7);
    click("circulant search");
    EXPECT_THAT(words("search verdict"), HasSubstr("odd degree"));
    find<QSpinBox>("search nodes").setValue(2000);
    choose("search time", "An hour or so");
    find<QSpinBox>("search degree").setValue(10);
    auto& button = find<QAbstractButton>("circulant search");
    QTest::mouseClick(&button, Qt::LeftButton);
    waitFor([this] { return !words("search verdict").empty(); });
    EXPECT_TRUE(find<QWidget>("search progress").isVisible());
    snap("searching");
    click("circulant search");
    EXPECT_THAT(words("search verdict"), HasSubstr("a better one may exist"));
    EXPECT_EQ(figure("Nodes"), "167|2,000");
}

TEST_F(GalleryTest, LargeNetworksLoseDetailOrSayWhyNot) {
    stage({"mesh:200x180", "ring:300000", "torus:12x12x12", "torus:3x3x3x3x3"});
    EXPECT_EQ(figure("Diameter"), "378|150,000|18|5");
    EXPECT_THAT(exhibit(1).view().drawing().notice.toStdString(), HasSubstr("Too large to draw"));
    GraphView& view = exhibit().view();
    EXPECT_EQ(view.detailNote(), "Too many links to draw: zoom in");
    snap("large");
    for (int step = 0; step < 8; ++step)
        QTest::keyClick(&view, Qt::Key_Plus);
    EXPECT_EQ(view.detailNote(), "");

    EXPECT_THAT(words("topology notes"), HasSubstr("link load is left out"));
    auto& insist = find<QAbstractButton>("topology insist");
    QTest::mouseClick(&insist, Qt::LeftButton);
    waitFor([this] { return exhibit().findChild<QWidget*>("exhibit progress")->isVisible(); });
    EXPECT_EQ(insist.text(), "Stop");
    snap("insisting");
    click("topology insist");
    EXPECT_THAT(words("topology notes"), HasSubstr("link load is left out"));
}

TEST_F(GalleryTest, ADragTurnsThePictureAndChoosesNothing) {
    stage({"torus:4x4x4", "ring:4"});
    auto& alone = *exhibit().findChild<QAbstractButton*>("exhibit alone");
    const int height = exhibit().height();
    clickAt(alone, alone.rect().center());
    EXPECT_FALSE(exhibit(1).isVisible());
    EXPECT_GT(exhibit().height(), height * 3 / 2);
    GraphView& view = exhibit().view();
    const QPoint start = view.rect().center();
    QTest::mousePress(&view, Qt::LeftButton, {}, start);
    QTest::mouseMove(&view, start + QPoint(30, 0));
    QTest::mouseRelease(&view, Qt::LeftButton, {}, start + QPoint(30, 0));
    EXPECT_LT(view.cameraPose().azimuth, GraphView::kFirstPose.azimuth);
    EXPECT_FALSE(exhibit().marks().from);
    QTest::mouseDClick(&view, Qt::LeftButton, {}, {2, 2});
    EXPECT_EQ(view.cameraPose(), GraphView::kFirstPose);
}

TEST_F(GalleryTest, EveryNodeOfACubeCanBeClickedWithoutTurningIt) {
    stage({"torus:4x4x4"});
    for (int node = 0; node < 64; ++node)
        EXPECT_GE(exhibit().view().screenPositionOf({GraphPart::Kind::Node, node}).x(), 0) << node;
}

TEST_F(GalleryTest, LinksThatAFailureBurdensStandOut) {
    stage({"torus:4x4"});
    click("topology loads");
    type("topology failures", "0,1-1,1");
    EXPECT_EQ(caption(), "Loads run from 8.0 to 10.1.");
    const auto& links = exhibit().view().drawing().links;
    EXPECT_GT(std::ranges::count(links, loadColour(1), &DrawnLink::colour), 0);
    EXPECT_TRUE(std::ranges::any_of(links, [](const DrawnLink& link) {
        return link.look == DrawnLink::Look::Plain && link.colour.lightness() > 150;
    }));
}

TEST_F(GalleryTest, ARightClickSavesThePictureForASlide) {
    stage({"ring:8", "mesh:4x4", "torus:4x4"}, true);
    GraphView& view = exhibit().view();
    const QSize size = view.size();
    clickAt(view, {3, 3}, Qt::RightButton);
    clickItem(find<QMenu>("picture menu"), "Save the picture…");
    nameFile(folder.path() / "ring.png");
    const QImage image(QString::fromStdString((folder.path() / "ring.png").string()));
    ASSERT_GE(image.width(), 2160);
    int inHalf = 0;
    for (int y = 0; y < image.height(); y += 8)
        for (int x = 0; x < image.width(); x += 8)
            inHalf += image.pixelColor(x, y) == distinctColour(1) ? 1 : 0;
    EXPECT_GT(inHalf, 100);
    EXPECT_THAT(view.drawing().key.toStdString(), HasSubstr("Ring of 8"));
    EXPECT_GT(image.height(), 3 * 540) << "the key is below the picture";
    EXPECT_EQ(view.size(), size);
}

TEST_F(GalleryTest, ATwistIsDrawnAndMeasuredBesideThePlainTorus) {
    stage({"torus:4x8", "twisted-torus:4x8"});
    EXPECT_THAT(caption(1), HasSubstr("the heavy ring has 8 nodes"));
    photograph("gallery-twist-flat");
    stage({"torus:4x4x8", "tpu-v4-4x4x8"});
    EXPECT_EQ(figure("Diameter"), "8|6");
    EXPECT_EQ(figure("Link load"), "128|73.33");
    EXPECT_EQ(figure("Gain from the twist"), "-|1.745");
    photograph("gallery-twist");
}

TEST_F(GalleryTest, AViewShowsADragonflyAndAButterflyWithTheirChosenNodes) {
    SavedView::Lab keys{{"topologies", {"dragonfly:4,2 butterfly:2,4"}},
                        {"chosen", {"0,0 | 0,1 3,6"}}};
    find<NetworkLab>().restore(keys);
    settle();
    EXPECT_EQ(figure("Processors"), "72|16");
    EXPECT_THAT(caption(0), HasSubstr("from 0,0: 5 at 1,"));
    EXPECT_THAT(caption(1), HasSubstr("0,1 to 3,6: 3 hops. Shortest paths: 1."));
    EXPECT_EQ(find<NetworkLab>().capture().at("chosen"), keys.at("chosen"));
    photograph("gallery_flies");

    click("lab pictures only");
    EXPECT_FALSE(find<QTableWidget>("topology figures").isVisible());
    stage({"dragonfly:4,2", "butterfly:2,4", "dragonfly:6,3"});
    photograph("gallery_pictures_only");
    click("lab pictures only");
    EXPECT_TRUE(find<QTableWidget>("topology figures").isVisible());
}

} // namespace
} // namespace toroscope::test
