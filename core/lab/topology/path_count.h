#pragma once

#include "core/machine/graphs/graph.h"

#include <cmath>

namespace toroscope::topology {

/// A number of shortest paths. Across a 1000×1000 mesh there are 10^600, too many for a double.
class PathCount {
public:
    PathCount() = default;
    explicit PathCount(double count) : m_value(count) {}

    void add(const PathCount& other) {
        if (other.m_shift > m_shift) {
            m_value = std::ldexp(m_value, m_shift - other.m_shift);
            m_shift = other.m_shift;
        }
        m_value += other.valueAt(m_shift);
        if (m_value > 0x1p256) {
            m_value *= 0x1p-256;
            m_shift += 256;
        }
    }
    double shareOf(const PathCount& whole) const { return valueAt(whole.m_shift) / whole.m_value; }
    double log10() const { return std::log10(m_value) + m_shift * std::log10(2.0); }
    /// Infinite if it is too large.
    double value() const { return valueAt(0); }

private:
    double valueAt(int shift) const {
        return shift == m_shift ? m_value : std::ldexp(m_value, m_shift - shift);
    }

    double m_value = 0;
    int m_shift = 0;
};

/// The shortest paths from the source of `sweep` to each node.
inline void countPaths(const Graph& graph, const Sweep& sweep, std::vector<PathCount>& counts) {
    counts.resize(graph.nodeCount());
    for (const int node : sweep.order()) {
        const int nearer = sweep.hops()[node] - 1;
        PathCount count(nearer < 0 ? 1 : 0);
        for (const Arc& arc : graph.arcsOf(node))
            if (sweep.hops()[arc.to] == nearer) count.add(counts[arc.to]);
        counts[node] = count;
    }
}

} // namespace toroscope::topology
