#include "ui/views/grid/page_map.h"

#include "core/policy/allocate/grid/page_order.h"

namespace toroscope {

PageMap::PageMap(RunSetupPtr setup)
    : m_setup(std::move(setup)), m_side(1 << m_setup->allocatorContext.pageSize) {
    const Grid& grid = *m_setup->machine->grid();
    Dims pages = grid.sides();
    for (int& along : pages)
        along /= m_side;
    m_pages.resize(grid.nodeCount());
    const std::vector<PartId> offsets = grid.box(0, Dims(grid.axes(), m_side));
    for (int cell : cellsInOrder(pages, m_setup->allocatorContext.pageOrder)) {
        PartId corner = 0;
        for (int axis = 0; axis < grid.axes(); cell /= pages[axis++])
            corner += cell % pages[axis] * m_side * grid.stride(axis);
        for (const PartId offset : offsets)
            m_pages[corner + offset] = count();
        m_corners.push_back(corner);
    }
}

bool hasLargePages(const RunSetup& setup) {
    return setup.allocatorName == "paging" && setup.allocatorContext.pageSize > 0;
}

} // namespace toroscope
