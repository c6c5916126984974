#include "tests/ui/baseline.h"
#include "tests/ui/staging.h"
#include "ui/model/selection.h"
#include "ui/views/line/line_view.h"

namespace toroscope::test {
namespace {

class LineImage : public testing::Test {
protected:
    JobId pin(const Order& positions) { return staging.pin({positions, {0}, {0}}); }

    QImage picture(int width = 760, int height = 170) {
        view.resize(width, height);
        view.setSnapshot(staging.snapshot());
        return view.grab().toImage();
    }

    Staging staging{Network::MultiTorus};
    Selection selection;
    LineView view{&selection};
};

TEST_F(LineImage, ThreeToriShareALine) {
    pin({0, 1, 2});
    pin({5, 6, 7});
    pin({3, 4});
    EXPECT_TRUE(matchesBaseline(picture(), "line_three_tori"));
}

TEST_F(LineImage, SelectedJobPassesThroughASingleUnitsSwitch) {
    pin({2});
    pin({6, 7});
    selection.select(pin({0, 1, 3}), staging.unit(3));
    EXPECT_TRUE(matchesBaseline(picture(1100, 250), "line_selected"));
}

TEST_F(LineImage, GhostIsDashedAndItsBlockersAreMarked) {
    pin({3, 4});
    pin({7});
    view.setMarks(staging.nearMiss({{{1, 2, 3}, {0}, {0}}}));
    EXPECT_TRUE(matchesBaseline(picture(), "line_ghost"));
}

TEST_F(LineImage, RingOrderStraightensTheFoldedRing) {
    pin({0, 2, 4, 6, 7, 5, 3, 1});
    view.setRingOrder(true);
    EXPECT_TRUE(matchesBaseline(picture(), "line_ring_order"));
}

TEST_F(LineImage, OneMoreUnitIsBeyondTheToleranceOfBaselines) {
    const QImage before = picture();
    pin({4});
    EXPECT_GT(differingShare(picture(), before), kToleratedShare);
}

TEST_F(LineImage, Crossbar) {
    staging = Staging(Network::Crossbar);
    pin({0, 3, 7});
    pin({1, 2});
    EXPECT_TRUE(matchesBaseline(picture(), "line_crossbar"));
}

} // namespace
} // namespace toroscope::test
