#include "tests/window/window_test.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace toroscope::test {
namespace {

using testing::ElementsAre;

class PlanningMaintenance : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        open(R"(dims = "8x1x1"
job = [{id = "now", run = "2h", size = 4}, {id = "long", submit = "90min", run = "5h", size = 4},
       {id = "short", submit = "100min", run = "1h", size = 2}])",
             3600);
        showTab("panels", "Failures");
        choose("failure action", "Plan maintenance");
    }
    std::vector<std::string> planned() { return rows(find<QTreeWidget>("planned windows")); }
};

TEST_F(PlanningMaintenance, IsListedFromThenOnAndHoldsBackALongJob) {
    find<QLineEdit>("window starts").setText("in 2h");
    type("window lasts", "90min");
    EXPECT_THAT(planned(), ElementsAre("all|day 0 03:00|day 0 04:30"));
    EXPECT_EQ(study().branches.at(study().shown).name, "Maintenance of all units");
    goTo(6600);
    EXPECT_NE(placementOf("short"), nullptr);
    photograph("planned");
    selectJob("long");
    showTab("panels", "Details");
    EXPECT_THAT(words("details"), HasSubstr("would not end before the maintenance of all"));
    photograph("held-back");
    showTab("panels", "Failures");
    goTo(1800);
    EXPECT_THAT(planned(), testing::IsEmpty());
    goTo(16200);
    EXPECT_NE(placementOf("long"), nullptr);
}

TEST_F(PlanningMaintenance, AStartThatIsPastOrUnreadableChangesNothing) {
    for (const auto* start : {"day 0 00:30", "soon"}) {
        type("window starts", start);
        EXPECT_EQ(study().branches.size(), 1U);
    }
    find<QLineEdit>("failure target").setText("0-3,0,0");
    type("window starts", "day 0 01:30");
    goTo(5400);
    EXPECT_THAT(rows(find<QTreeWidget>("stopped jobs")), ElementsAre(HasSubstr("now|day 0 01:30")));
    showTab("panels", "Details");
    photograph("stopped");
}

} // namespace
} // namespace toroscope::test
