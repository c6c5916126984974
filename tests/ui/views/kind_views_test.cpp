#include "core/policy/allocate/registry.h"
#include "core/scenario/machine_kinds.h"
#include "tests/support/played_run.h"
#include "ui/model/selection.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/pane/run_pane.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace toroscope::test {
namespace {

TEST(KindViews, EachRowIsOfAKindThatExists) {
    for (const KindView& row : kindViews())
        EXPECT_EQ(std::ranges::count(machineKinds(), row.kind, &MachineKind::name), 1) << row.kind;
}

TEST(KindViews, APaneShowsEachNetworkInTheViewOfItsRow) {
    Selection selection;
    RunPane pane(&selection, "");
    for (const MachineKind* kind : machineKinds()) {
        PlayedRun run("jobs = 3\nnetwork = '" + std::string(kind->networks.front().name) + "'");
        const SnapshotPtr snapshot = run.at(Time::zero());
        pane.setSnapshot(snapshot);
        EXPECT_EQ(pane.view().objectName(), viewOf(snapshot->machine()).stage->name);
        EXPECT_EQ(&pane.view() == &pane.gridView(), kind == &gridKind());
        for (const StageView* view : pane.views())
            EXPECT_EQ(view->isHidden(), view != &pane.view());
    }
}

} // namespace
} // namespace toroscope::test
