#include "ui/views/pane/kind_views.h"

#include "core/policy/allocate/registry.h"
#include "ui/views/grid/grid_text.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/line/switch_text.h"
#include "ui/views/machine/machine_view.h"

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

template <typename View>
StageView* makeStage(Selection* selection) {
    return new View(selection);
}

constexpr std::array kKindViews{
    KindView{.kind = "switched", .showsLines = true, .partHtml = &switchesHtml},
    KindView{.kind = "grid",
             .stage = &kGridStage,
             .showsProjections = true,
             .partComesFirst = true,
             .partHtml = &gridPartHtml},
};

} // namespace

const StageEntry kMachineStage{"scene", &makeStage<MachineView>};
const StageEntry kGridStage{"grid scene", &makeStage<GridView>};

std::span<const KindView> kindViews() {
    return kKindViews;
}

const KindView& viewOf(const Machine& machine) {
    static constexpr KindView kPlain;
    const auto row = std::ranges::find(kKindViews, machine.kind().name, &KindView::kind);
    return row == kKindViews.end() ? kPlain : *row;
}

} // namespace toroscope
