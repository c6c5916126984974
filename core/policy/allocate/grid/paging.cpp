#include "core/policy/allocate/grid/paging.h"

#include "core/base/input_error.h"
#include "core/base/number_ranges.h"
#include "core/machine/names.h"
#include "core/policy/allocate/grid/grid_allocator.h"
#include "core/policy/allocate/grid/page_order.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// The pages of a machine, numbered in the order of the free page list.
class PageTable {
public:
    PageTable(const Grid& grid, int pageSize, PageOrder order)
        : m_pageNodes(nodesInPage(grid.sides(), pageSize)), m_places(grid.nodeCount()) {
        Dims pages = grid.sides();
        for (int& side : pages)
            side >>= pageSize;
        const std::vector<PartId> offsets = grid.box(0, Dims(grid.axes(), 1 << pageSize));
        for (int cell : cellsInOrder(pages, order)) {
            PartId corner = 0;
            for (int axis = 0; axis < grid.axes(); cell /= pages[axis++])
                corner += (cell % pages[axis] << pageSize) * grid.stride(axis);
            for (const PartId offset : offsets) {
                m_places[corner + offset] = static_cast<int>(m_nodes.size());
                m_nodes.push_back(corner + offset);
            }
        }
        m_ascends = std::ranges::is_sorted(m_nodes);
    }

    int pageNodes() const { return m_pageNodes; }
    int pageCount() const { return static_cast<int>(m_nodes.size()) / m_pageNodes; }
    /// Whether going through the pages meets the nodes in the order of their numbers.
    bool ascends() const { return m_ascends; }
    int pageOf(PartId node) const { return m_places[node] / m_pageNodes; }
    std::span<const PartId> nodesOf(int page) const {
        return std::span(m_nodes).subspan(std::size_t{1} * page * m_pageNodes, m_pageNodes);
    }
    bool isFree(int page, const PartSet& available) const {
        return std::ranges::all_of(nodesOf(page),
                                   [&](PartId node) { return available.contains(node); });
    }

    void sortByPage(std::vector<PartId>& nodes) const {
        PartSet places((static_cast<int>(m_nodes.size()) + 63) / 64);
        for (const PartId node : nodes)
            places.add(m_places[node]);
        std::ranges::transform(places.ids(), nodes.begin(),
                               [this](int place) { return m_nodes[place]; });
    }

private:
    int m_pageNodes;
    std::vector<PartId> m_nodes; ///< page after page
    std::vector<int> m_places;   ///< each node's index into m_nodes
    bool m_ascends;
};

class Paging final : public GridAllocator {
public:
    explicit Paging(const AllocatorContext& context)
        : GridAllocator(context),
          m_pages(std::make_shared<PageTable>(grid(), context.pageSize, context.pageOrder)) {}

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        const PartSet free = freePages(question.available);
        const int needed = pagesFor(question.request);
        const bool enough = countOf(free) >= needed;
        if (walk != nullptr) recordOpening(question.request, free, enough, *walk);
        if (!enough) return std::nullopt;
        if (walk == nullptr && anyUnitsWillDo() && m_pages->ascends())
            return Placement{free.lowest(needed, grid().nodeWords()), needed};

        std::vector<PartId> nodes;
        nodes.reserve(std::size_t{1} * needed * m_pages->pageNodes());
        for (int word = 0, taken = 0; taken < needed; ++word) {
            for (const int bit : SetBits(free.words()[word])) {
                const int page = word * 64 + bit;
                for (const PartId node : m_pages->nodesOf(page))
                    nodes.push_back(node);
                ++taken;
                if (walk != nullptr) recordTaking(page, taken, needed, *walk);
                if (taken == needed) break;
            }
        }
        if (walk != nullptr) {
            walk->hold({});
            walk->step(4, "The job is in the task list, and starts. Pages: {0}.", {needed});
        }
        if (m_pages->ascends()) return placementOf(nodes, nullptr);
        return placementOf(
            nodes, [pages = m_pages](std::vector<PartId>& held) { pages->sortByPage(held); });
    }

    void walkRelease(const PartSet& available, std::span<const PartId> ranks,
                     AllocationWalk& walk) const override {
        static constexpr std::array<std::string_view, 4> kCode{
            "look the job up in the task list",
            "for each of its pages:",
            "    put it back in the free page list, in order; available += 1",
            "remove the job from the task list",
        };
        // A job that was placed by hand may hold parts of pages, in any order.
        std::vector<PartId> byPage(ranks.begin(), ranks.end());
        m_pages->sortByPage(byPage);
        const std::span<const PartId> nodes(byPage);
        PartSet afterwards = available;
        for (const PartId node : nodes)
            afterwards.add(node);
        beginWalk(kCode, freePages(available), walk);
        walk.hold(nodes);
        walk.step(0, "Pages to give back: {0}.", {std::ssize(pagesOf(nodes))});
        for (std::size_t from = 0, to = 1; from < nodes.size(); from = to++) {
            const int page = m_pages->pageOf(nodes[from]);
            while (to < nodes.size() && m_pages->pageOf(nodes[to]) == page)
                ++to;
            const bool whole = m_pages->isFree(page, afterwards);
            walk.move(nodes.subspan(from, to - from));
            if (whole) {
                walk.insert(0, page);
                walk.changeAvailable(1);
            }
            walk.step(
                2,
                whole
                    ? "Page {0}, at {3}, goes back in the free page list."
                    : "Page {0}, at {3}, stays out of the list: one of its nodes is down or held.",
                {page}, m_pages->nodesOf(page).front());
        }
        walk.hold({});
        walk.step(3, "The job leaves the task list.");
    }

    bool fits(const Question& question) const override {
        return GridAllocator::fits(question) &&
               (anyUnitsWillDo() ||
                countOf(freePages(question.available)) >= pagesFor(question.request));
    }

    bool anyUnitsWillDo() const override { return m_pages->pageNodes() == 1; }

    Request largestRequest(const PartSet& available) const override {
        return {countOf(freePages(available)) * m_pages->pageNodes()};
    }

    std::string holdingText(std::span<const PartId> nodes) const override {
        return someRanges("page", pagesOf(nodes));
    }

private:
    static int countOf(const PartSet& pages) {
        return pages.countInWords(static_cast<int>(pages.words().size()));
    }

    int pagesFor(const Request& request) const {
        return (request.units + m_pages->pageNodes() - 1) / m_pages->pageNodes();
    }

    std::vector<int> pagesOf(std::span<const PartId> nodes) const {
        std::vector<int> pages;
        for (const PartId node : nodes)
            if (const int page = m_pages->pageOf(node); pages.empty() || pages.back() != page)
                pages.push_back(page);
        std::ranges::sort(pages);
        pages.erase(std::ranges::unique(pages).begin(), pages.end());
        return pages;
    }

    PartSet freePages(const PartSet& available) const {
        if (anyUnitsWillDo() && m_pages->ascends()) return nodesIn(available);
        const int pages = m_pages->pageCount();
        PartSet free((pages + 63) / 64);
        for (int page = 0; page < pages; ++page)
            if (m_pages->isFree(page, available)) free.add(page);
        return free;
    }

    void beginWalk(std::span<const std::string_view> code, const PartSet& free,
                   AllocationWalk& walk) const {
        walk.begin(code, "page", countOf(free), m_pages->pageNodes());
        walk.addList("Free page list", free, [pages = m_pages](int page) {
            return WalkList::Item{std::to_string(page), pages->nodesOf(page).front()};
        });
    }

    void recordOpening(const Request& request, const PartSet& free, bool enough,
                       AllocationWalk& walk) const {
        static constexpr std::array<std::string_view, 5> kCode{
            "needed = ⌈nodes / nodes per page⌉",
            "if needed > available: wait",
            "repeat needed times:",
            "    take the first page of the free page list; available -= 1",
            "enter the job and its pages in the task list",
        };
        beginWalk(kCode, free, walk);
        walk.step(0, "Nodes: {0}, at {1} to a page. Pages needed: {2}.",
                  {request.units, m_pages->pageNodes(), pagesFor(request)});
        walk.step(1,
                  enough ? "Pages available: {0}, which is enough."
                         : "Pages available: only {0}, so the job waits.",
                  {countOf(free)});
    }

    void recordTaking(int page, int taken, int needed, AllocationWalk& walk) const {
        walk.move(m_pages->nodesOf(page));
        walk.erase(0, page);
        walk.changeAvailable(-1);
        walk.step(3, "Page {0}, at {3}, was first in the list, and is taken: {1} of {2}.",
                  {page, taken, needed}, m_pages->nodesOf(page).front());
    }

    std::shared_ptr<const PageTable> m_pages;
};

} // namespace

int nodesInPage(const Dims& sides, int pageSize) {
    const int pageSide = 1 << pageSize;
    int nodes = 1;
    for (const int side : sides) {
        if (side % pageSide != 0)
            throw InputError(fmt::format("page-size {} makes pages of side {}, which does not "
                                         "divide the side of {} in {}",
                                         pageSize, pageSide, side, dimsText(sides)));
        nodes *= pageSide;
    }
    return nodes;
}

AllocatorPtr makePaging(const AllocatorContext& context) {
    return std::make_shared<Paging>(context);
}

} // namespace toroscope
