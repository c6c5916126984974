#include "core/machine/grid/routes.h"

#include "core/machine/grid/path_finder.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

std::vector<PartId> linksAmong(const Grid& grid, const PartSet& parts) {
    auto ids = parts.ids();
    ids.erase(ids.begin(), std::ranges::lower_bound(ids, grid.nodeCount()));
    return ids;
}

/// For each node, itself or, if it is cut off, the nearest node that is not.
std::vector<PartId> standInsFor(const Grid& grid, const PartList& cutOff) {
    constexpr PartId kNone = -1;
    std::vector<PartId> standIns(grid.nodeCount());
    std::iota(standIns.begin(), standIns.end(), 0);
    if (cutOff.empty()) return standIns;
    std::vector<PartId> queue = standIns;
    for (const PartId node : cutOff.ids())
        standIns[node] = kNone;
    std::erase_if(queue, [&](PartId node) { return standIns[node] == kNone; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Hop& hop : grid.neighbours(queue[next])) {
            if (standIns[hop.to] != kNone) continue;
            standIns[hop.to] = standIns[hop.from];
            queue.push_back(hop.to);
        }
    }
    return standIns;
}

} // namespace

PartList cutOffNodes(const Grid& grid, const PartSet& down) {
    const std::vector<PartId> failed = linksAmong(grid, down);
    if (failed.empty()) return {};
    PathFinder finder(grid, down);
    // The usual case, and far cheaper than a search of the whole machine.
    const auto endsStillMeet = [&](PartId link) {
        const Hop ends = grid.endsOf(link);
        finder.search(ends.from, ends.to);
        return finder.reaches(ends.to);
    };
    if (std::ranges::all_of(failed, endsStillMeet)) return {};

    PartSet seen(grid.nodeWords());
    std::vector<PartId> largest;
    for (PartId node = 0; node < grid.nodeCount(); ++node) {
        if (seen.contains(node)) continue;
        finder.search(node);
        for (const PartId member : finder.reached())
            seen.add(member);
        if (finder.reached().size() > largest.size()) largest = finder.reached();
    }
    for (const PartId node : largest)
        seen.remove(node);
    return seen.firstWords(grid.nodeWords());
}

// Tarjan's method, with a stack of our own since a path can be as long as the machine is large.
std::vector<PartId> bridges(const Grid& grid, const PartSet& down) {
    struct Visit {
        PartId node;
        PartId enteredBy;
        int way = 0;
    };
    std::vector<PartId> found;
    std::vector<int> order(grid.nodeCount());
    std::vector<int> earliest(grid.nodeCount());
    std::vector<Visit> stack;
    int visited = 0;
    const auto enter = [&](PartId node, PartId link) {
        order[node] = earliest[node] = ++visited;
        stack.push_back({node, link});
    };
    for (PartId root = 0; root < grid.nodeCount(); ++root) {
        if (order[root] == 0) enter(root, -1);
        while (!stack.empty()) {
            const auto [node, enteredBy, way] = stack.back();
            if (way == 2 * grid.axes()) {
                stack.pop_back();
                if (stack.empty()) break;
                const PartId parent = stack.back().node;
                earliest[parent] = std::min(earliest[parent], earliest[node]);
                if (earliest[node] > order[parent]) found.push_back(enteredBy);
                continue;
            }
            ++stack.back().way;
            const auto hop = grid.hopFrom(node, way / 2, way % 2 == 1);
            if (!hop || grid.linkOf(*hop) == enteredBy || down.contains(grid.linkOf(*hop)))
                continue;
            if (order[hop->to] == 0) {
                enter(hop->to, grid.linkOf(*hop));
            } else {
                earliest[node] = std::min(earliest[node], order[hop->to]);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

Routes::Routes(Grid grid, const PartSet& down)
    : m_grid(std::move(grid)), m_down(down), m_cutOff(cutOffNodes(m_grid, down)) {
    for (const PartId link : linksAmong(m_grid, down)) {
        const Hop ends = m_grid.endsOf(link);
        for (const bool backward : {false, true})
            m_detours.try_emplace(m_grid.directed(ends.from, ends.axis, backward));
    }
    if (!endToEnd() && !m_detours.empty()) planDetours();
}

// A route through a cut-off node goes by way of its stand-in, so that the pieces still join up.
void Routes::planDetours() {
    for (const PartId node : m_cutOff.ids())
        for (const Hop& hop : m_grid.neighbours(node))
            m_detours.try_emplace(m_grid.directed(hop));
    const std::vector<PartId> standIns = standInsFor(m_grid, m_cutOff);
    PathFinder finder(m_grid, m_down);
    for (auto& [link, path] : m_detours) {
        const Hop hop = m_grid.hopOf(link);
        finder.search(standIns[hop.from], standIns[hop.to]);
        path = finder.pathTo(standIns[hop.to]);
    }
}

std::optional<std::vector<Hop>> Routes::between(PartId from, PartId to) const {
    if (m_cutOff.contains(from) || m_cutOff.contains(to)) return std::nullopt;
    std::vector<Hop> path;
    bool diverted = false;
    m_grid.forEachHop(from, to, [&](const Hop& hop) {
        const auto detour = m_detours.find(m_grid.directed(hop));
        if (detour == m_detours.end()) {
            path.push_back(hop);
            return;
        }
        diverted = true;
        path.insert(path.end(), detour->second.begin(), detour->second.end());
    });
    if (!diverted || !endToEnd()) return path;
    PathFinder finder(m_grid, m_down);
    finder.search(from);
    return finder.pathTo(to);
}

} // namespace toroscope
