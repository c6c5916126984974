#include "core/engine/flow/flow.h"

#include "core/engine/flow/every_pair.h"
#include "core/engine/flow/near_neighbour.h"
#include "core/machine/grid/path_finder.h"
#include "core/workload/shapes.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

Footprint intactFootprint(const Grid& grid, Pattern pattern, std::span<const PartId> ranks) {
    if (pattern == Pattern::None || ranks.size() < 2) return {};
    if (pattern == Pattern::NearNeighbour) return nearNeighbourFootprint(grid, ranks);
    std::vector<PartId> sorted;
    std::span<const PartId> nodes = ranks;
    if (!std::ranges::is_sorted(ranks)) {
        PartSet set(grid.nodeWords());
        for (const PartId node : ranks)
            set.add(node);
        nodes = sorted = set.ids();
    }
    return everyPairFootprint(grid, pattern == Pattern::OneToAll ? ranks.first(1) : nodes, nodes);
}

/// Moves the load of each link that is out of use onto its detour.
Footprint withDetours(const Routes& routes, const Footprint& intact, int senders) {
    const Grid& grid = routes.grid();
    std::vector<Footprint::Entry> changes;
    double extraHops = 0;
    for (const auto& [link, path] : routes.detours()) {
        const Load load = intact.on(link);
        if (load == 0) continue;
        changes.push_back({link, -load});
        for (const Hop& hop : path)
            changes.push_back({grid.directed(hop), load});
        extraHops += static_cast<double>(load * (std::ssize(path) - 1));
    }
    Footprint diverted = intact.with(std::move(changes));
    diverted.meanHops += extraHops / loadOfOneFlit(grid) / senders;
    return diverted;
}

/// Routes pair by pair, as Routes::between does on a small machine.
Footprint routedEndToEnd(const Routes& routes, Pattern pattern, std::span<const PartId> ranks,
                         int senders) {
    const Grid& grid = routes.grid();
    const int count = static_cast<int>(ranks.size());
    PathFinder finder(grid, routes.down());
    int searchedFrom = -1;
    std::vector<Load> shares(grid.directedLinkCount());
    std::vector<DirectedLink> usual;
    const auto send = [&](int rank, int partner, int share) {
        bool works = true;
        usual.clear();
        grid.forEachHop(ranks[rank], ranks[partner], [&](const Hop& hop) {
            works &= routes.works(hop);
            usual.push_back(grid.directed(hop));
        });
        if (works) {
            for (const DirectedLink link : usual)
                shares[link] += share;
            return;
        }
        if (std::exchange(searchedFrom, rank) != rank) finder.search(ranks[rank]);
        finder.forEachHopBackFrom(ranks[partner],
                                  [&](const Hop& hop) { shares[grid.directed(hop)] += share; });
    };
    const bool neighbours = pattern == Pattern::NearNeighbour;
    if (neighbours) {
        forEachNeighbourPair(count, send);
    } else {
        for (int rank = 0; rank < senders; ++rank)
            for (int partner = 0; partner < count; ++partner)
                send(rank, partner, 1);
    }

    const double sharesInFlit = neighbours ? 12 : count - 1;
    const double hops = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (Load& share : shares)
        share = roundedLoad(share * (loadOfOneFlit(grid) / sharesInFlit));
    Footprint footprint = Footprint::ofEveryLink(std::move(shares));
    footprint.meanHops = hops / (sharesInFlit * senders);
    return footprint;
}

/// The first `size` nodes of the `cubic` shape at the origin, its longest side on the longest axis.
std::vector<PartId> compactBox(const Grid& grid, int size) {
    const Dims shape = Shapes(grid.sides(), ShapeBias::Cubic).forSize(size);
    std::vector<int> axes(grid.axes());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::stable_sort(axes, std::greater{}, [&](int axis) { return grid.side(axis); });
    Dims sides(grid.axes());
    for (int place = 0; place < grid.axes(); ++place)
        sides[axes[place]] = shape[place];
    std::vector<PartId> nodes = grid.box(0, sides);
    nodes.resize(size);
    return nodes;
}

} // namespace

Footprint footprintOf(const Routes& routes, Pattern pattern, std::span<const PartId> ranks) {
    Footprint intact = intactFootprint(routes.grid(), pattern, ranks);
    if (!needsDetour(routes, intact)) return intact;
    const int senders = pattern == Pattern::OneToAll ? 1 : static_cast<int>(ranks.size());
    Footprint footprint = routes.endToEnd() ? routedEndToEnd(routes, pattern, ranks, senders)
                                            : withDetours(routes, intact, senders);
    footprint.detoured = true;
    return footprint;
}

bool needsDetour(const Routes& routes, const Footprint& footprint) {
    return std::ranges::any_of(routes.detours(),
                               [&](const auto& detour) { return footprint.on(detour.first) > 0; });
}

double crowdingOf(const Grid& grid, const Footprint& footprint, std::span<const Load> totals) {
    return std::max(1.0, 1.0 * footprint.peakIn(totals) / loadOfOneFlit(grid));
}

double compactMessageTime(const Grid& grid, const Communication& communication, int size) {
    const Footprint alone = intactFootprint(grid, communication.pattern, compactBox(grid, size));
    return communication.messageTime(alone.meanHops,
                                     std::max(1.0, 1.0 * alone.peak() / loadOfOneFlit(grid)));
}

} // namespace toroscope
