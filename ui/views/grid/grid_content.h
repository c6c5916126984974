#pragma once

#include "ui/views/grid/bodies.h"
#include "ui/views/grid/cell_sums.h"
#include "ui/views/grid/link_loads.h"
#include "ui/views/grid/page_map.h"
#include "ui/views/grid/paging_step.h"

namespace toroscope {

/// What a picture of a grid shows, worked out once and kept while the camera moves.
struct GridContent {
    /// Only the layout's projection and slice matter. A step of paging needs the page map.
    GridContent(const Subject& subject, const SceneOptions& options, const GridOptions& gridOptions,
                const GridLayout& layout, std::shared_ptr<const PageMap> pageMap = {},
                std::optional<PagingStep> step = {});

    /// What is drawn at each spot: nodes, or collapsed cells.
    const NodeLooks& drawn() const { return sums ? sums->looks() : nodes; }

    std::optional<LinkLoads> loads;
    NodeLooks nodes;
    std::optional<CellSums> sums;
    std::vector<Hop> route;        ///< between the two selected nodes
    std::optional<Hop> bottleneck; ///< of the selected job
    /// Links that it would hurt a running job to lose, when few enough to draw from afar.
    std::vector<PartId> weakLinks;
    Bodies jobs;                          ///< one more than the index among the running jobs
    std::vector<NodeLook> jobLooks;       ///< by that index
    std::shared_ptr<const PageMap> pages; ///< null unless they are shown
    std::optional<PagingStep> paging;
    std::vector<int> heldPages; ///< of the job that `paging` is about, in order
};

/// The load each way and the jobs that put it there, each line after a line break.
QString linkTrafficCaption(const Subject& subject, PartId link);

} // namespace toroscope
