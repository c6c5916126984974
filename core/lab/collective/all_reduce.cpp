#include "core/lab/collective/all_reduce.h"

#include "core/base/random.h"

#include <algorithm>
#include <map>
#include <utility>

namespace toroscope::collective {
namespace {

using Phase = AllReduceStep::Phase;

/// The first hop along `axis` from `node` towards the place of a piece's owner, if it is `hops`
/// away. From half way round a ring, the two halves of a chunk go opposite ways.
std::optional<Hop> hopTowardsOwner(const Grid& grid, PartId node, int piece, int axis, int hops) {
    const PartId owner = piece / kHalves;
    for (int earlier = 0; earlier < axis; ++earlier)
        if (grid.coordinate(node, earlier) != grid.coordinate(owner, earlier)) return std::nullopt;
    const int from = grid.coordinate(node, axis);
    const int to = grid.coordinate(owner, axis);
    if (grid.distanceAlong(axis, from, to) != hops) return std::nullopt;
    if (!grid.wraps(axis)) return grid.hopFrom(node, axis, to < from);
    const int side = grid.side(axis);
    const bool backward = 2 * hops == side ? piece % kHalves == 1 : (from + hops) % side != to;
    return grid.hopFrom(node, axis, backward);
}

/// Each node passes on the pieces whose owners are `hops` away. The farthest go first, so a piece
/// leaves a node just after all that lies behind it has been added in.
AllReduceStep reducingStep(const Grid& grid, int axis, int hops) {
    std::map<DirectedLink, std::vector<int>> byLink;
    for (PartId node = 0; node < grid.nodeCount(); ++node)
        for (int piece = 0; piece < kHalves * grid.nodeCount(); ++piece)
            if (const auto hop = hopTowardsOwner(grid, node, piece, axis, hops))
                byLink[grid.directed(*hop)].push_back(piece);
    AllReduceStep step{.phase = Phase::ReduceScatter, .axis = axis};
    for (auto& [link, pieces] : byLink)
        step.transfers.push_back({grid.hopOf(link), std::move(pieces)});
    return step;
}

/// The sums go out by the ways that their terms came in.
AllReduceStep gatheringStep(AllReduceStep step) {
    step.phase = Phase::AllGather;
    for (Transfer& transfer : step.transfers) {
        std::swap(transfer.hop.from, transfer.hop.to);
        transfer.hop.backward = !transfer.hop.backward;
    }
    return step;
}

void makeStep(const AllReduceStep& step, Holdings& holdings) {
    const Holdings before = holdings;
    for (const auto& [hop, pieces] : step.transfers) {
        for (const int piece : pieces) {
            const Piece sent = before[hop.from][piece];
            Piece& kept = holdings[hop.to][piece];
            if (step.phase == Phase::AllGather) {
                kept = sent;
            } else {
                kept = {kept.value + sent.value, kept.terms + sent.terms};
                holdings[hop.from][piece] = {};
            }
        }
    }
}

} // namespace

AllReduce::AllReduce(const AllReduceRequest& request, bool torus)
    : m_request(request), m_grid({request.columns, request.rows}, torus ? kEveryAxis : 0) {
    for (int axis = 0; axis < m_grid.axes(); ++axis) {
        const int side = m_grid.side(axis);
        for (int hops = m_grid.wraps(axis) ? side / 2 : side - 1; hops > 0; --hops)
            m_steps.push_back(reducingStep(m_grid, axis, hops));
    }
    for (int mirrored = stepCount() - 1; mirrored >= 0; --mirrored)
        m_steps.push_back(gatheringStep(m_steps[mirrored]));
    for (AllReduceStep& step : m_steps) {
        for (const Transfer& transfer : step.transfers)
            step.kilobytes = std::max(step.kilobytes, kilobytesOf(transfer));
        step.microseconds = request.latency + step.kilobytes / request.bandwidth;
    }
}

double AllReduce::kilobytesOf(const Transfer& transfer) const {
    return static_cast<double>(transfer.pieces.size()) * m_request.kilobytes /
           (kHalves * m_grid.nodeCount());
}

double AllReduce::microsecondsOf(int steps) const {
    double total = 0;
    for (int step = 0; step < std::min(steps, stepCount()); ++step)
        total += m_steps[step].microseconds;
    return total;
}

std::vector<double> AllReduce::linkLoads() const {
    std::vector<double> loads(m_grid.directedLinkCount());
    for (const AllReduceStep& step : m_steps)
        for (const Transfer& transfer : step.transfers)
            loads[m_grid.directed(transfer.hop)] += kilobytesOf(transfer);
    return loads;
}

double AllReduce::busiestLink() const {
    return std::ranges::max(linkLoads());
}

Holdings AllReduce::exampleNumbers() const {
    Random random(1, "all-reduce");
    Holdings holdings(m_grid.nodeCount());
    for (std::vector<Piece>& pieces : holdings)
        for (PartId owner = 0; owner < m_grid.nodeCount(); ++owner)
            pieces.insert(pieces.end(), kHalves, Piece{random.between(1, 9), 1});
    return holdings;
}

Holdings AllReduce::after(int steps, Holdings holdings) const {
    for (int step = 0; step < std::min(steps, stepCount()); ++step)
        makeStep(m_steps[step], holdings);
    return holdings;
}

} // namespace toroscope::collective
