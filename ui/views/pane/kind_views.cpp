#include "ui/views/pane/kind_views.h"

#include "core/machine/slots.h"
#include "core/policy/allocate/registry.h"
#include "ui/views/cluster/cluster_layout.h"
#include "ui/views/cluster/cluster_text.h"
#include "ui/views/cluster/cluster_view.h"
#include "ui/views/grid/grid_text.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/line/switch_text.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/pod/pod_text.h"
#include "ui/views/pod/pod_view.h"

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

template <typename View>
StageView* makeStage(Selection* selection) {
    return new View(selection);
}

constexpr StageEntry kClusterStage{"cluster scene", &makeStage<ClusterView>};
constexpr std::array kClusterLevels{
    LevelButton{Level::Jobs, "Jobs", "Each node, in the colour of its job"},
    LevelButton{Level::Layers, "Layers", "Every plane side by side, so that nothing is hidden"},
};

constexpr StageEntry kPodStage{"pod scene", &makeStage<PodView>};
constexpr std::array kPodLevels{
    LevelButton{Level::Jobs, "Jobs", "The cubes in their racks, and the switches"},
    LevelButton{Level::Layers, "Layers", "Each cube's four planes, so that no chip is hidden"},
    LevelButton{Level::Job, "One job", "The selected job's cubes, joined into its torus"},
    LevelButton{Level::Line, "One switch", "The ports and circuits of the selected switch"},
    LevelButton{Level::Unit, "One cube", "The selected cube, opened, with its optical links"},
};

constexpr std::array kKindViews{
    KindView{.kind = "switched", .showsLines = true, .partHtml = &switchesHtml},
    KindView{.kind = "pod", .stage = &kPodStage, .partHtml = &podPartHtml, .ownLevels = kPodLevels},
    KindView{.kind = "grid",
             .stage = &kGridStage,
             .showsProjections = true,
             .partComesFirst = true,
             .partHtml = &gridPartHtml},
    KindView{.kind = "slurm",
             .stage = &kClusterStage,
             .partComesFirst = true,
             .partHtml = &clusterPartHtml,
             .ownLevels = kClusterLevels,
             .hasDepth = &hasTori},
};

} // namespace

const StageEntry kMachineStage{"scene", &makeStage<MachineView>};
const StageEntry kGridStage{"grid scene", &makeStage<GridView>};

std::span<const KindView> kindViews() {
    return kKindViews;
}

const KindView& viewOf(const Machine& machine) {
    static constexpr KindView kPlain;
    // Nodes that have slots are drawn as a cluster's, also where there is no topology.
    const std::string_view kind = hasSlots(machine) ? "slurm" : machine.kind().name;
    const auto row = std::ranges::find(kKindViews, kind, &KindView::kind);
    return row == kKindViews.end() ? kPlain : *row;
}

} // namespace toroscope
