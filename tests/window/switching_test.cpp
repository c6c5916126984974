#include "tests/window/window_test.h"
#include "ui/features/netlab/all_reduce/all_reduce_tab.h"
#include "ui/features/netlab/all_reduce/all_reduce_view.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/features/netlab/switching/journey_view.h"
#include "ui/features/netlab/switching/load_chart.h"
#include "ui/features/netlab/switching/switching_tab.h"
#include "ui/features/netlab/switching/traffic_tab.h"
#include "ui/features/netlab/switching/worms_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>
#include <QToolTip>

namespace toroscope::test {
namespace {

using testing::ElementsAre;

class SwitchingLab : public WindowTest {
protected:
    void showLabTab(const QString& title) {
        openExample("03", 0);
        auto& workspaces = find<QTabBar>("workspaces");
        clickAt(workspaces, workspaces.tabRect(1).center());
        showTab("network lab", title);
    }

    void enter(const QString& name, const QString& text) {
        auto& box = find<QAbstractSpinBox>(name);
        box.selectAll();
        QTest::keyClicks(&box, text);
        QTest::keyClick(&box, Qt::Key_Return);
        settle();
    }

    void seekTraffic(int cycle) {
        find<QSlider>("traffic slider").setValue(cycle);
        waitFor([this] { return !find<TrafficTab>().isSeeking(); });
    }

    LoadChart& measuredChart() {
        waitFor([this] { return find<LoadChart>().curve().complete(); });
        return find<LoadChart>();
    }

    std::string hoverWorm(flit::Tag worm) {
        auto& view = find<WormsView>();
        const QPoint point = view.screenPositionOf(worm);
        QMouseEvent move(QEvent::MouseMove, point, view.mapToGlobal(point), Qt::NoButton, {}, {});
        QApplication::sendEvent(&view, &move);
        return view.toolTip().toStdString();
    }
};

TEST_F(SwitchingLab, AWormOvertakesAStoredMessageFlitByFlit) {
    showLabTab("Switching");
    EXPECT_THAT(words("store-and-forward latency"),
                HasSubstr("4 hops × 8 flits = 32 cycles. Simulated: 32 cycles"));
    EXPECT_THAT(words("wormhole latency"),
                HasSubstr("4 hops × 1 cycle + 8 flits = 12 cycles. Simulated: 12 cycles"));
    auto& stored = find<JourneyView>("store-and-forward view");
    auto& worm = find<JourneyView>("wormhole view");
    for (int count = 0; count < 4; ++count)
        click("switching step");
    click("switching back");
    EXPECT_THAT(stored.flitsAtNodes(), ElementsAre(5, 3, 0, 0, 0));
    EXPECT_THAT(worm.flitsAtNodes(), ElementsAre(6, 1, 1, 1, 0));

    clickAt(worm, worm.screenPositionOf(10));
    EXPECT_EQ(words("switching clock"), "Cycle 10 of 32");
    EXPECT_THAT(stored.flitsAtNodes(), ElementsAre(0, 6, 2, 0, 0));
    photograph("switching");

    choose("switching speed", "300 cycles a second");
    click("switching play");
    waitFor([this] { return !find<SwitchingTab>().player().isPlaying(); });
    EXPECT_THAT(stored.flitsAtNodes(), ElementsAre(0, 0, 0, 0, 8));
    click("switching rewind");
    EXPECT_THAT(worm.flitsAtNodes(), ElementsAre(9, 0, 0, 0, 0));
}

TEST_F(SwitchingLab, FollowsItsInputsAndItsKeys) {
    showLabTab("Switching");
    enter("switching hops", "1");
    EXPECT_THAT(words("switching verdict"), HasSubstr("Store-and-forward is 1.13 times as fast"));
    find<SwitchingTab>().setMessage({.hops = 99, .flits = 64, .hopDelay = 3});
    EXPECT_THAT(words("wormhole latency"),
                HasSubstr("16 hops × 3 cycles + 64 flits = 112 cycles. Simulated: 112 cycles"));
    find<SwitchingTab>().player().pauseAt(90);
    photograph("switching_largest");

    window.activateWindow();
    waitFor([this] { return window.isActiveWindow(); });
    find<QSlider>("switching slider").setFocus();
    QTest::keyClick(window.windowHandle(), Qt::Key_Right);
    EXPECT_EQ(words("switching clock"), "Cycle 91 of 1024");
    QTest::keyClick(window.windowHandle(), Qt::Key_Space);
    EXPECT_TRUE(find<SwitchingTab>().player().isPlaying());
    showTab("network lab", "Traffic");
    EXPECT_FALSE(find<SwitchingTab>().player().isPlaying());
}

TEST_F(SwitchingLab, ANumberBoxLeavesThePlayerItsKeys) {
    showLabTab("Switching");
    window.activateWindow();
    waitFor([this] { return window.isActiveWindow(); });
    const auto typeHops = [this](Qt::Key digit, Qt::Key end) {
        find<QSpinBox>("switching hops").setFocus();
        find<QSpinBox>("switching hops").selectAll();
        QTest::keyClick(window.windowHandle(), digit);
        QTest::keyClick(window.windowHandle(), end);
    };
    typeHops(Qt::Key_2, Qt::Key_Return);
    QTest::keyClick(window.windowHandle(), Qt::Key_Right);
    EXPECT_EQ(words("switching clock"), "Cycle 1 of 16");
    typeHops(Qt::Key_6, Qt::Key_Space);
    EXPECT_EQ(find<SwitchingTab>().message().hops, 6);
    EXPECT_TRUE(find<SwitchingTab>().player().isPlaying());
}

TEST_F(SwitchingLab, ANumberBeyondALimitBecomesThatLimit) {
    showLabTab("Switching");
    enter("switching hops", "32");
    EXPECT_EQ(find<SwitchingTab>().message().hops, 16);
    waitFor([] { return QToolTip::text() == "The most is 16"; });
    enter("switching flits", "0");
    EXPECT_EQ(find<SwitchingTab>().message().flits, 1);
    showTab("network lab", "Traffic");
    enter("traffic load", "20");
    EXPECT_EQ(find<QDoubleSpinBox>("traffic load").value(), 1);
}

TEST_F(SwitchingLab, TheChartQuotesBookSimOnlyForItsOwnSetUp) {
    showLabTab("Traffic");
    const Plot& plot = measuredChart().plot();
    ASSERT_EQ(plot.curves.size(), 2);
    EXPECT_NEAR(plot.curves[0].points[0].y, plot.curves[1].points[0].y, 2);
    EXPECT_THAT(plot.caption.toStdString(), HasSubstr("saturates near 0.35"));
    seekTraffic(300);
    photograph("traffic_mesh");

    clickAt(measuredChart(), measuredChart().screenPositionOf(1, 3));
    EXPECT_EQ(find<QDoubleSpinBox>("traffic load").value(), 0.3);
    EXPECT_TRUE(find<TrafficTab>().player().isPlaying());
    enter("traffic buffer", "4");
    EXPECT_EQ(plot.curves.size(), 1);
    choose("traffic network", "Torus");
    click("traffic as booksim");
    EXPECT_EQ(measuredChart().plot().curves.at(1).points[0].y, 33.9);
    seekTraffic(300);
    photograph("traffic_torus");
}

TEST_F(SwitchingLab, ScrubbingBackShowsTheSameWorms) {
    showLabTab("Traffic");
    enter("traffic load", "0.45");
    seekTraffic(199);
    click("traffic step");
    const std::string status = words("traffic status");
    seekTraffic(900);
    EXPECT_NE(words("traffic status"), status);
    seekTraffic(200);
    EXPECT_EQ(words("traffic status"), status);

    const auto& worms = find<WormsView>().worms();
    const auto blocked = std::ranges::find_if(worms, [](const flit::WormView& worm) {
        return worm.blocked && !worm.segments.empty() && worm.segments.back().held() > 4;
    });
    ASSERT_NE(blocked, worms.end());
    EXPECT_THAT(hoverWorm(blocked->message.tag), HasSubstr("It is blocked"));
    photograph("traffic_pointed_at");
    find<TrafficTab>().setTraffic(
        {.side = 16, .torus = true, .router = flit::pipelinedRouter(4, 8)}, 0.2);
    seekTraffic(150);
    photograph("traffic_largest");
}

TEST_F(SwitchingLab, ATorusDeadlocksUntilItsDatelineIsOn) {
    showLabTab("Traffic");
    EXPECT_FALSE(find<QCheckBox>("traffic dateline").isEnabled());
    choose("traffic speed", "300 cycles a second");
    click("traffic show deadlock");
    waitFor([this] { return !find<TrafficTab>().player().isPlaying(); });
    EXPECT_THAT(words("traffic deadlock"), HasSubstr("Deadlock round the ring"));
    EXPECT_LT(find<TrafficTab>().player().cycle(), 400);
    EXPECT_THAT(measuredChart().plot().caption.toStdString(), HasSubstr("deadlocks at"));
    photograph("traffic_deadlock");
    const flit::Deadlock deadlock = find<WormsView>().deadlock().value();
    EXPECT_EQ(deadlock.links.size(), 8);
    EXPECT_THAT(hoverWorm(deadlock.worms[0].tag),
                HasSubstr("for packet " + std::to_string(deadlock.worms[1].tag)));

    click("traffic dateline");
    EXPECT_EQ(find<QSpinBox>("traffic channels").value(), 2);
    seekTraffic(2000);
    EXPECT_EQ(words("traffic deadlock"), "");
    EXPECT_THAT(measuredChart().plot().caption.toStdString(), HasSubstr("saturates at"));
}

TEST_F(SwitchingLab, APatternReachesTheWormsTheChartAndTheSavedView) {
    showLabTab("Traffic");
    EXPECT_FALSE(find<QSpinBox>("traffic hot percent").isEnabled());
    find<LoadChart>().hide(); // so that it measures nothing
    enter("traffic side", "5");
    choose("traffic pattern", "Transpose");
    seekTraffic(200);
    ASSERT_FALSE(find<WormsView>().worms().empty());
    for (const flit::WormView& worm : find<WormsView>().worms())
        EXPECT_EQ(worm.message.to, worm.message.from / 5 + worm.message.from % 5 * 5);
    EXPECT_THAT(find<LoadChart>().plot().caption.toStdString(), HasSubstr("more than 0.25."));

    choose("traffic pattern", "Hot spot");
    enter("traffic hot percent", "50");
    seekTraffic(300);
    EXPECT_THAT(find<LoadChart>().plot().caption.toStdString(), HasSubstr("more than 0.0769."));
    photograph("traffic_hot_spot");
    SavedView::Lab saved = workspace().session.studyAsShown().view.lab;
    EXPECT_EQ(saved.at("pattern").text, "hot-spot");
    EXPECT_EQ(saved.at("hot-percent").text, "50");

    saved.erase("play");
    saved["cycle"].text = "120";
    find<NetworkLab>().restore(saved);
    EXPECT_EQ(words("traffic clock"), "Cycle 120 of 2000");
    EXPECT_EQ(find<NetworkLab>().capture(), saved);
}

TEST_F(SwitchingLab, AnAllReduceFinishesFirstOnTheTorus) {
    showLabTab("All-reduce");
    EXPECT_THAT(words("all-reduce verdict"),
                HasSubstr("12 steps and 324 µs. The torus takes 8 steps and 166 µs"));
    const auto finishedNodes = [this](int side) {
        return std::ranges::count_if(
            find<AllReduceView>().sides()[side].holdings, [](const auto& pieces) {
                return std::ranges::count(pieces, 16, &collective::Piece::terms) ==
                       std::ssize(pieces);
            });
    };
    find<QSlider>("all-reduce slider").setValue(7);
    EXPECT_EQ(finishedNodes(1), 0);
    photograph("all_reduce");
    click("all-reduce step");
    EXPECT_EQ(words("all-reduce clock"), "Step 8 of 12");
    EXPECT_EQ(finishedNodes(0), 0);
    EXPECT_EQ(finishedNodes(1), 16);

    click("lab pictures only");
    EXPECT_EQ(words("all-reduce verdict"), "");
    const SavedView::Lab saved = workspace().session.studyAsShown().view.lab;
    click("lab pictures only");
    enter("all-reduce rows", "1");
    EXPECT_EQ(words("all-reduce clock"), "Step 0 of 6");
    find<AllReduceView>().setStep(0.65);
    photograph("all_reduce_moving");
    find<AllReduceTab>().setRequest({.columns = 8, .rows = 8});
    find<AllReduceView>().setStep(6);
    photograph("all_reduce_largest");
    find<NetworkLab>().restore(saved);
    EXPECT_EQ(words("all-reduce clock"), "Step 8 of 12");
    EXPECT_EQ(words("all-reduce verdict"), "");
}

TEST_F(SwitchingLab, AGridMachineRunsAndRewindsFlitByFlit) {
    open("network = 'grid-torus'\ndims = '6x6'\npattern = 'all-to-all'\ncomm-model = 'flit'\n"
         "[[job]]\nid = 1\nsubmit = 0\nrun = 0\nsize = 20\n"
         "[[job]]\nid = 2\nsubmit = 50\nrun = 0\nsize = 16\n",
         60);
    selectJob("1");
    const auto inspected = [this] { return words("details"); };
    const std::string before = inspected();
    EXPECT_THAT(before, HasSubstr("Messages arrived by the last step"));
    photograph("flit_machine");
    goTo(1000);
    EXPECT_EQ(shown().summary.jobsCompleted, 2);
    goTo(60);
    EXPECT_EQ(inspected(), before);
}

} // namespace
} // namespace toroscope::test
