#include "core/engine/flow/near_neighbour.h"

#include "core/base/vectorised.h"

namespace toroscope {
namespace {

/// Lists every hop, unless there are more than `most`.
std::optional<Footprint> hopByHop(const Grid& grid, std::span<const PartId> ranks,
                                  std::size_t most) {
    const Load twelfth = loadOfOneFlit(grid) / 12;
    std::vector<Footprint::Entry> entries;
    double hops = 0;
    forEachNeighbourPair(static_cast<int>(ranks.size()), [&](int rank, int partner, int twelfths) {
        if (entries.size() > most) return;
        grid.forEachHop(ranks[rank], ranks[partner], [&](const Hop& hop) {
            entries.push_back({grid.directed(hop), twelfths * twelfth});
            hops += twelfths;
        });
    });
    if (entries.size() > most) return std::nullopt;
    Footprint footprint = Footprint().with(std::move(entries));
    footprint.meanHops = hops / static_cast<double>(12 * ranks.size());
    return footprint;
}

/// Turns the changes in load from link to link along an axis into loads, and returns their sum.
TOROSCOPE_VECTORISED std::int64_t sumAlongLines(std::span<Load> links, int stride, int side) {
    for (std::size_t sheet = 0; sheet < links.size(); sheet += std::size_t{1} * stride * side) {
        Load* row = &links[sheet];
        if (stride == 1) {
            for (int at = 1; at < side; ++at)
                row[at] += row[at - 1];
            continue;
        }
        for (int at = 1; at < side; ++at, row += stride)
            for (int column = 0; column < stride; ++column)
                row[stride + column] += row[column];
    }
    std::int64_t sum = 0;
    for (const Load load : links)
        sum += load;
    return sum;
}

/// Marks only where each leg begins and ends, however long it is.
Footprint legByLeg(const Grid& grid, std::span<const PartId> ranks) {
    const Load twelfth = loadOfOneFlit(grid) / 12;
    std::vector<Load> loads(grid.directedLinkCount());
    forEachNeighbourPair(static_cast<int>(ranks.size()), [&](int rank, int partner, int twelfths) {
        grid.forEachLeg(ranks[rank], ranks[partner], [&](const Leg& leg) {
            const DirectedLink line = grid.directed(leg.line, leg.axis, leg.backward);
            const int stride = grid.stride(leg.axis);
            const Load load = twelfths * twelfth;
            const Load change = leg.backward ? -load : load;
            loads[line + leg.from * stride] += change;
            loads[line + leg.to * stride] -= change;
            if ((leg.to < leg.from) != leg.backward) loads[line] += load;
        });
    });

    std::int64_t sum = 0;
    for (int axis = 0; axis < grid.axes(); ++axis)
        sum += sumAlongLines(std::span(loads).subspan(grid.directed(0, axis, false),
                                                      std::size_t{2} * grid.nodeCount()),
                             grid.stride(axis), grid.side(axis));
    Footprint footprint = Footprint::ofEveryLink(std::move(loads));
    const std::int64_t hops = sum / twelfth;
    footprint.meanHops = static_cast<double>(hops) / static_cast<double>(12 * ranks.size());
    return footprint;
}

} // namespace

Footprint nearNeighbourFootprint(const Grid& grid, std::span<const PartId> ranks) {
    // Sorting a hop costs about as much as passing over this many links.
    constexpr std::size_t kLinksPerHop = 64;
    const std::size_t mostHops = grid.directedLinkCount() / kLinksPerHop;
    if (4 * ranks.size() <= mostHops)
        if (auto footprint = hopByHop(grid, ranks, mostHops)) return std::move(*footprint);
    return legByLeg(grid, ranks);
}

} // namespace toroscope
