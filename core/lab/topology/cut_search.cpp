#include "core/lab/topology/cuts.h"

#include <algorithm>
#include <array>
#include <bit>

namespace toroscope::topology {
namespace {

/// One pass of Kernighan and Lin's method, with Fiduccia and Mattheyses's buckets: move the node
/// that gains most, even at a loss, and in the end keep the moves up to the best balanced cut.
class SwapPass {
public:
    SwapPass(const Graph& graph, Sides& sides)
        : m_graph(graph), m_sides(sides), m_gains(graph.nodeCount()), m_moved(graph.nodeCount()) {
        for (int node = 0; node < graph.nodeCount(); ++node)
            m_mostGain = std::max(m_mostGain, graph.degreeOf(node));
        for (Pool& pool : m_pools)
            pool.buckets.resize(2 * m_mostGain + 1);
        for (int node = 0; node < graph.nodeCount(); ++node) {
            for (const Arc& arc : graph.arcsOf(node))
                m_gains[node] += sides[arc.to] == sides[node] ? -1 : 1;
            file(node);
        }
    }

    /// The links saved.
    int run() {
        constexpr std::size_t kPatience = 2000;
        std::vector<int> moves;
        std::size_t kept = 0;
        int gained = 0;
        int best = 0;
        int surplus = 0; // of terminals on side 0
        while (moves.size() < kept + kPatience) {
            int node = kNone;
            for (const int pool : {0, 1, kSwitches}) {
                if ((pool == 0 && surplus < 0) || (pool == 1 && surplus > 0)) continue;
                const int offer = bestOf(m_pools[pool]);
                if (offer != kNone && (node == kNone || m_gains[offer] > m_gains[node]))
                    node = offer;
            }
            if (node == kNone) break;
            if (m_graph.isTerminal(node)) surplus += m_sides[node] == 0 ? -1 : 1;
            gained += m_gains[node];
            move(node);
            moves.push_back(node);
            if (surplus == 0 && gained > best) {
                best = gained;
                kept = moves.size();
            }
        }
        for (std::size_t undone = kept; undone < moves.size(); ++undone)
            m_sides[moves[undone]] ^= 1;
        return best;
    }

private:
    static constexpr int kSwitches = 2;

    /// Nodes by gain. A node is filed anew when its gain changes, and stale entries are skipped.
    struct Pool {
        std::vector<std::vector<int>> buckets;
        int top = kNone;
    };

    void file(int node) {
        Pool& pool = m_pools[m_graph.isTerminal(node) ? m_sides[node] : kSwitches];
        const int bucket = m_gains[node] + m_mostGain;
        pool.buckets[bucket].push_back(node);
        pool.top = std::max(pool.top, bucket);
    }

    int bestOf(Pool& pool) {
        for (; pool.top >= 0; --pool.top)
            for (auto& bucket = pool.buckets[pool.top]; !bucket.empty(); bucket.pop_back())
                if (!m_moved[bucket.back()] && m_gains[bucket.back()] + m_mostGain == pool.top)
                    return bucket.back();
        return kNone;
    }

    void move(int node) {
        m_moved[node] = 1;
        m_sides[node] ^= 1;
        for (const Arc& arc : m_graph.arcsOf(node)) {
            if (m_moved[arc.to]) continue;
            m_gains[arc.to] += m_sides[arc.to] == m_sides[node] ? -2 : 2;
            file(arc.to);
        }
    }

    const Graph& m_graph;
    Sides& m_sides;
    std::vector<int> m_gains;
    std::vector<std::uint8_t> m_moved;
    std::array<Pool, 3> m_pools; ///< the terminals of each side, and the pure switches
    int m_mostGain = 0;
};

/// Puts the pure switches where they cut least, given the terminals' sides, by finding paths that
/// share no link (Menger). Gives up at `limit` links, and returns how many it found.
int placeSwitches(const Graph& graph, Sides& sides, int limit) {
    std::vector<int> entered(graph.links().size(), kNone); // the end that a link's path runs to
    std::vector<Arc> cameFrom(graph.nodeCount());
    std::vector<int> open;
    for (int paths = 0; paths < limit; ++paths) {
        open.clear();
        std::fill(sides.begin() + graph.terminalCount(), sides.end(), 1);
        for (int node = 0; node < graph.terminalCount(); ++node)
            if (sides[node] == 0) open.push_back(node);
        int end = kNone;
        for (std::size_t head = 0; head < open.size() && end == kNone; ++head) {
            for (const Arc& arc : graph.arcsOf(open[head])) {
                if (sides[arc.to] == 0 || entered[arc.link] == arc.to) continue;
                cameFrom[arc.to] = {open[head], arc.link};
                if (graph.isTerminal(arc.to)) {
                    end = arc.to;
                    break;
                }
                sides[arc.to] = 0;
                open.push_back(arc.to);
            }
        }
        if (end == kNone) return paths;
        do {
            const Arc back = cameFrom[end];
            entered[back.link] = entered[back.link] == kNone ? end : kNone;
            end = back.to;
        } while (!graph.isTerminal(end));
    }
    return limit;
}

} // namespace

int refineCut(const Graph& graph, Sides& sides, int floor, double& spent,
              const std::stop_token& stop) {
    constexpr int kMostPasses = 12;
    int width = static_cast<int>(cutLinks(graph, sides).size());
    spent += graph.sweepSteps();
    for (int pass = 0; pass < kMostPasses && width > floor; ++pass) {
        throwIfStopped(stop);
        spent += 2 * graph.sweepSteps();
        const int saved = SwapPass(graph, sides).run();
        if (saved == 0) break;
        width -= saved;
    }
    return width;
}

bool tryEveryCut(const Graph& graph, Sides& best, const Effort& effort) {
    constexpr int kMostTerminals = 20;
    const int terminals = graph.terminalCount();
    if (terminals > kMostTerminals) return false;
    int narrowest = static_cast<int>(cutLinks(graph, best).size());
    const bool hasSwitches = graph.nodeCount() > terminals;
    // With equal halves, the last terminal may as well stay on side 1.
    const unsigned subsets = 1U << (terminals - 1 + terminals % 2);
    if (hasSwitches && graph.sweepSteps() * narrowest * subsets / 8 > effort.steps()) return false;

    std::vector<unsigned> neighbours(terminals);
    for (int node = 0; node < terminals && !hasSwitches; ++node)
        for (const Arc& arc : graph.arcsOf(node))
            neighbours[node] |= 1U << arc.to;
    Sides sides(graph.nodeCount());
    for (unsigned half = 0; half < subsets; ++half) {
        if (half % 1024 == 0) effort.report("every cut", 1.0 * half / subsets);
        if (std::popcount(half) != terminals / 2) continue;
        int width = 0;
        for (int node = 0; node < terminals; ++node) {
            sides[node] = (half >> node & 1U) ^ 1U;
            if (sides[node] == 0) width += std::popcount(neighbours[node] & ~half);
        }
        if (hasSwitches) width = placeSwitches(graph, sides, narrowest);
        if (width >= narrowest) continue;
        narrowest = width;
        best = sides;
    }
    return true;
}

} // namespace toroscope::topology
