#include "core/policy/allocate/grid/node_shifts.h"

namespace toroscope {
namespace {

/// The 64 bits from `first` on, which are 0 outside the set.
std::uint64_t bitsFrom(const PartSet& set, int first) {
    const auto wordAt = [&](int index) {
        return static_cast<std::size_t>(index) < set.words().size() ? set.words()[index] : 0;
    };
    const int bit = first & 63;
    return wordAt(first >> 6) >> bit | wordAt((first >> 6) + 1) << 1 << (63 - bit);
}

} // namespace

NodeShifts::NodeShifts(Grid grid, bool wrapping)
    : m_grid(std::move(grid)), m_wrapping(wrapping), m_clearOfEnd(m_grid.axes()) {
    for (int axis = 0; axis < m_grid.axes(); ++axis) {
        for (int distance = 1; distance < m_grid.side(axis); distance *= 2) {
            PartSet& clear = m_clearOfEnd[axis].emplace_back(m_grid.nodeWords());
            for (PartId node = 0; node < m_grid.nodeCount(); ++node)
                if (m_grid.coordinate(node, axis) + distance < m_grid.side(axis)) clear.add(node);
        }
    }
}

PartSet NodeShifts::behind(PartSet nodes, int axis, int distance) const {
    const bool wraps = m_wrapping && m_grid.wraps(axis);
    const int words = m_grid.nodeWords();
    PartSet moved(words);
    for (const int power : SetBits(static_cast<unsigned>(distance))) {
        const int ahead = m_grid.stride(axis) << power;
        const int round = ahead - m_grid.stride(axis + 1);
        for (int word = 0; word < words; ++word) {
            const std::uint64_t clear = m_clearOfEnd[axis][power].words()[word];
            moved.setWord(word, (bitsFrom(nodes, word * 64 + ahead) & clear) |
                                    (wraps ? bitsFrom(nodes, word * 64 + round) & ~clear : 0));
        }
        // A wrap may have carried nodes past the last.
        const int spare = words * 64 - m_grid.nodeCount();
        moved.setWord(words - 1, moved.words().back() << spare >> spare);
        std::swap(nodes, moved);
    }
    return nodes;
}

PartSet NodeShifts::startsOfRuns(PartSet nodes, int axis, int length) const {
    for (int known = 1; known < length && !nodes.empty();) {
        const int more = std::min(known, length - known);
        nodes.keepOnly(behind(nodes, axis, more));
        known += more;
    }
    return nodes;
}

PartSet NodeShifts::withThoseAhead(PartSet nodes, int axis, int distance) const {
    const int ahead = m_grid.stride(axis) * distance;
    for (int word = m_grid.nodeWords() - 1; word >= 0; --word)
        nodes.setWord(word, nodes.words()[word] | bitsFrom(nodes, word * 64 - ahead));
    return nodes;
}

} // namespace toroscope
