#include "core/machine/pod/pod_machine.h"
#include "tests/support/played_run.h"
#include "tests/ui/staging.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/pod/chip_blocks.h"
#include "ui/views/pod/cube_swaps.h"
#include "ui/views/pod/pod_text.h"
#include "ui/views/pod/pod_view.h"

#include <QTest>
#include <gmock/gmock.h>

#include <random>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

/// A has c0-3, B has c4-5, and then c6 replaces c1. C moves into c1, and a switch fails.
constexpr std::string_view kPodWithASwap = R"(
network = "optical-pod"
cubes = 8
job = [{ id = "A", submit = 0, run = 900, shape = "4x8x8" },
       { id = "B", submit = 0, run = 900, shape = "4x4x8", topology = "twisted" },
       { id = "C", submit = 200, run = 900, size = 16 }]
event = [{ at = 100, action = "fail-unit", target = "c1/h3", duration = 400 },
         { at = 300, action = "fail-link", target = "ocs:x:1,2", duration = 100 }]
)";

class PodPictures : public testing::Test {
protected:
    void present(Time time) {
        view.resize(790, 650);
        view.setSnapshot(run.at(time));
    }
    std::string words() const { return view.words().join('\n').toStdString(); }
    bool canReach(PartId part) const { return view.partAt(view.screenPositionOf(part)) == part; }
    const PodMachine& machine() const { return *podOf(*run.history().setup()->machine); }
    static PartId topCornerOf(int cube) { return pod::chipAt(cube, {3, 0, 3}); }

    static constexpr JobId kA{0};
    static constexpr JobId kB{1};
    PlayedRun run{kPodWithASwap};
    Selection selection;
    PodView view{&selection};
};

TEST(ChipBlocks, CoverExactlyTheirChips) {
    std::mt19937_64 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (int round = 0; round < 200; ++round) {
        const ChipBits chips = round == 0 ? kEveryChip : random() | random() | random();
        std::vector<PartId> covered;
        for (const auto& [low, sides] : blocksOfChips(chips, round % 2 == 1))
            for (int at = 0; at < sides[0] * sides[1] * sides[2]; ++at)
                covered.push_back(
                    pod::chipAt(0, {low[0] + at % sides[0], low[1] + at / sides[0] % sides[1],
                                    low[2] + at / sides[0] / sides[1]}));
        PartList expected;
        expected.addWord(0, chips);
        std::ranges::sort(covered);
        ASSERT_EQ(covered, expected.ids());
    }
}

TEST_F(PodPictures, EverySwitchAndCubeCanBeClickedAndLayersHideNoChip) {
    present(250s);
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs)
        EXPECT_TRUE(canReach(machine().partOfSwitch(ocs))) << ocs;
    for (const int cube : {0, 2, 3, 4, 5, 6, 7})
        EXPECT_TRUE(canReach(topCornerOf(cube))) << cube;
    present(50s);
    view.setOptions({.level = Level::Layers});
    for (PartId chip = 0; chip < machine().unitCount(); ++chip)
        ASSERT_TRUE(canReach(chip)) << chip;
}

TEST_F(PodPictures, AnOpenedCubeShowsEachOfItsChipsAndLinks) {
    present(50s);
    selection.select(kA, topCornerOf(2));
    view.setOptions({.level = Level::Unit});
    for (int chip = 0; chip < pod::kChipsInCube; ++chip)
        EXPECT_TRUE(canReach(2 * pod::kChipsInCube + chip)) << chip;
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs)
        for (const bool plus : {false, true})
            EXPECT_TRUE(canReach(machine().partOf({2, ocs, plus}))) << ocs;
}

TEST_F(PodPictures, AClickedSliceFliesIntoItsTorusAndBack) {
    present(50s);
    showAt(view, 790, 650);
    const QPoint racked = view.screenPositionOf(topCornerOf(5));
    QTest::mouseClick(&view, Qt::LeftButton, {}, racked);
    EXPECT_EQ(selection.job(), kB);
    EXPECT_EQ(view.options().level, Level::Job);
    EXPECT_EQ(view.screenPositionOf(topCornerOf(5)), racked);
    view.advanceGlides(500);
    const QPoint aloft = view.screenPositionOf(topCornerOf(5));
    view.finishGlides();
    const QPoint upper = view.screenPositionOf(topCornerOf(5));
    const QPoint lower = view.screenPositionOf(topCornerOf(4));
    EXPECT_NE(aloft, racked);
    EXPECT_NE(aloft, upper);
    EXPECT_NEAR(upper.x(), lower.x(), 20);
    EXPECT_LT(upper.y(), lower.y() - 100);
    EXPECT_THAT(words(), HasSubstr("x switches: twisted wrap"));
    EXPECT_THAT(words(), HasSubstr("c4 +\n− c5"));

    selection.clear();
    view.finishGlides();
    EXPECT_EQ(view.options().level, Level::Jobs);
    EXPECT_EQ(view.screenPositionOf(topCornerOf(5)), racked);
}

TEST_F(PodPictures, TheTorusGivesWayToMarksOnTheRacks) {
    present(50s);
    selection.select(kA);
    EXPECT_THAT(words(), Not(HasSubstr("twisted")));
    view.setMarks({{{Ghost::Kind::Chosen, *run.at(50s)->find(kA)->placement, "Where it went"}}});
    EXPECT_EQ(view.options().level, Level::Jobs);
    EXPECT_THAT(words(), HasSubstr("Where it went"));
    view.setMarks({});
    EXPECT_EQ(view.options().level, Level::Job);
}

TEST_F(PodPictures, ASwapIsShownForAsLongAsItsCauseIsDown) {
    EXPECT_TRUE(cubeSwapsAt(*run.at(50s)).empty());
    EXPECT_THAT(cubeSwapsAt(*run.at(350s)), testing::ElementsAre(CubeSwap{kA, 1, 6, true}));
    EXPECT_TRUE(cubeSwapsAt(*run.at(550s)).empty());
    present(100s);
    EXPECT_THAT(words(), HasSubstr("c6 replaces c1"));
    selection.select(kA);
    EXPECT_THAT(words(), HasSubstr("c1 out, c6 in"));
}

TEST_F(PodPictures, AFailedHostIsRedAmongTheJobsOfItsCube) {
    present(250s);
    const PartId chip = machine().unitsNamed("c1/h3").last();
    const QColor seen = view.grabImage().pixelColor(view.screenPositionOf(chip));
    EXPECT_GT(seen.red(), seen.green() + 60);
    EXPECT_GT(seen.red(), seen.blue() + 60);
}

TEST_F(PodPictures, ASelectedSwitchShowsItsPortsAndWhatItsFailureCosts) {
    present(350s);
    const PartId part = machine().linksNamed("ocs:x:1,2").last();
    const int ocs = machine().switchOf(part).value();
    selection.select(std::nullopt, part);
    EXPECT_THAT(words(), HasSubstr("Inside switch ocs:x:1,2: it is down"));
    EXPECT_THAT(words(), HasSubstr("loses 1 link in 16 along x, and runs at 94%"));
    for (int cube = 0; cube < 8; ++cube)
        for (const bool plus : {false, true})
            EXPECT_TRUE(canReach(machine().partOf({cube, ocs, plus}))) << cube;

    const PartId port = machine().partOf({4, ocs, true});
    selection.select(kB, port);
    EXPECT_EQ(view.options().level, Level::Line);
    EXPECT_THAT(podHoverDetail(*run.at(50s), port).toStdString(), HasSubstr("on to c5/-x:1,2"));
}

} // namespace
} // namespace toroscope::test
