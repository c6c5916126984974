#include "tests/ui/staging.h"
#include "ui/views/scene/legend.h"

#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

std::vector<std::string> legendTexts(const Subject& subject, const SceneOptions& options) {
    std::vector<std::string> texts;
    for (const LegendRow& row : legendOf(subject, options))
        texts.push_back(row.text.toStdString());
    return texts;
}

TEST(Legend, GivesTheFreeSpaceInFigures) {
    Staging staging(Network::Torus, {4, 4, 1});
    staging.pin({{{0}, {0}, {0}}});
    Snapshot state = staging.state();
    state.largestFit = std::make_shared<Placement>(staging.wish({{{0, 2, 3, 1}, {2, 3, 1}, {0}}}));
    state.fragmentation = 0.2;
    Subject subject;
    subject.setSnapshot(std::make_shared<Snapshot>(state));
    EXPECT_THAT(legendTexts(subject, {.freeSpace = true}),
                testing::ElementsAre("4×4×1 torus", "Running jobs", "Free: 15 units",
                                     "Largest fit: 4×3×1 torus", "Fragmentation: 20%"));
}

TEST(Legend, NamesGhostsAndBlockers) {
    Staging staging(Network::MultiTorus);
    staging.pin({{{0}, {0}, {0}}}, Topology::Mesh, "two\nlines");
    Subject subject;
    subject.setMarks(staging.nearMiss({{{0, 1}, {0}, {0}}}));
    subject.setSnapshot(staging.snapshot());
    EXPECT_THAT(legendTexts(subject, {}),
                testing::IsSupersetOf({"Nearest miss", "Blocking: job two lines"}));
}

} // namespace
} // namespace toroscope::test
