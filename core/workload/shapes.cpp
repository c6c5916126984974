#include "core/workload/shapes.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>

namespace toroscope {

int volumeOf(const Dims& sides) {
    return std::accumulate(sides.begin(), sides.end(), 1, std::multiplies());
}

Shapes::Shapes(Dims machineSides, ShapeBias bias)
    : m_limits(std::move(machineSides)), m_bias(bias) {
    std::ranges::sort(m_limits, std::greater());
    for (auto limit = m_limits.begin(); limit != m_limits.end(); ++limit)
        m_roomAfter.push_back(volumeOf({limit + 1, m_limits.end()}));
}

const Dims& Shapes::forSize(int size) {
    assert(size >= 1 && size <= volumeOf(m_limits));
    Dims& best = m_bySize[size];
    Dims partial;
    for (int volume = size; best.empty(); ++volume)
        search(volume, partial, best);
    return best;
}

std::optional<Dims> Shapes::fitted(Dims sides) const {
    std::erase(sides, 1);
    if (sides.size() > m_limits.size()) return std::nullopt;
    sides.resize(m_limits.size(), 1);
    std::ranges::sort(sides, std::greater());
    if (!std::ranges::equal(sides, m_limits, std::less_equal())) return std::nullopt;
    return sides;
}

// A box fits in some rotation exactly when it fits with both lists of sides sorted.
void Shapes::search(int volume, Dims& partial, Dims& best) const {
    if (partial.size() == m_limits.size()) {
        if (volume == 1 && (best.empty() || isBetter(partial, best))) best = partial;
        return;
    }
    const int limit = m_limits[partial.size()];
    const int roomAfter = m_roomAfter[partial.size()];
    const int shortest = std::max(m_bias == ShapeBias::Fat ? std::min(2, limit) : 1,
                                  (volume + roomAfter - 1) / roomAfter);
    const int longest = std::min({limit, volume, partial.empty() ? limit : partial.back()});
    for (int side = shortest; side <= longest; ++side) {
        if (volume % side != 0) continue;
        partial.push_back(side);
        search(volume / side, partial, best);
        partial.pop_back();
    }
}

bool Shapes::isBetter(const Dims& shape, const Dims& other) const {
    const int sum = std::accumulate(shape.begin(), shape.end(), 0);
    const int otherSum = std::accumulate(other.begin(), other.end(), 0);
    if (sum == otherSum) return shape < other;
    return m_bias == ShapeBias::Slim ? sum > otherSum : sum < otherSum;
}

} // namespace toroscope
