#pragma once

#include "core/engine/run_setup.h"
#include "core/machine/grid/grid.h"

namespace toroscope {

/// Where a paging allocator's pages lie. They are numbered from 0 in the page order.
class PageMap {
public:
    explicit PageMap(RunSetupPtr setup);

    const RunSetupPtr& setup() const { return m_setup; }
    /// In nodes, along every axis.
    int side() const { return m_side; }
    int count() const { return static_cast<int>(m_corners.size()); }
    int pageOf(PartId node) const { return m_pages[node]; }
    PartId cornerOf(int page) const { return m_corners[page]; }

private:
    RunSetupPtr m_setup;
    int m_side;
    std::vector<PartId> m_corners;
    std::vector<int> m_pages;
};

/// Whether the run gives out pages of more than one node.
bool hasLargePages(const RunSetup& setup);

} // namespace toroscope
