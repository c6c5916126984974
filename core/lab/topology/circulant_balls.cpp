#include "core/lab/topology/circulant_balls.h"

#include <algorithm>
#include <bit>

namespace toroscope::topology {
namespace {

/// The 64 bits from bit `shift` of `words` on.
std::uint64_t bitsFrom(const std::uint64_t* words, unsigned shift) {
    return words[0] >> shift | words[1] << 1 << (63 - shift);
}

} // namespace

CirculantBalls::CirculantBalls(int nodes, int degree)
    : m_nodes(nodes), m_words((nodes + 63) / 64), m_rowWords(2 * m_words + 2),
      m_mostInShell(nodes + 1), m_layers((degree + 1) / 2 + 1) {
    // The points of an unbounded grid at each distance, with one dimension for each generator.
    m_mostInShell[0] = 1;
    m_mostInShell[1] = degree % 2;
    for (int dimension = 0; dimension < degree / 2; ++dimension) {
        int nearer = 0;
        for (int& shell : m_mostInShell) {
            const int before = shell;
            shell = std::min(shell + 2 * nearer, nodes);
            nearer = std::min(nearer + before, nodes);
        }
    }
}

CirculantScore CirculantBalls::ideal() const {
    CirculantScore score{0, 0};
    for (int left = m_nodes - 1; left > 0; left -= m_mostInShell[++score.diameter])
        score.sum += left;
    return score;
}

int CirculantBalls::grow(std::size_t layer) {
    Layer& own = m_layers[layer];
    const std::size_t hops = own.rows++;
    if (own.bits.size() < own.rows * m_rowWords) own.bits.resize(own.rows * m_rowWords);
    std::uint64_t* row = own.bits.data() + hops * m_rowWords;
    const int words = m_words;
    const unsigned spare = m_nodes % 64;
    int count = 1;
    if (hops == 0) {
        std::fill_n(row, words, 0);
        row[0] = 1;
    } else {
        const std::size_t belowRow = layer == 1 ? 0 : hops;
        while (m_layers[layer - 1].rows <= static_cast<int>(belowRow))
            grow(layer - 1);
        const std::uint64_t* below = m_layers[layer - 1].bits.data() + belowRow * m_rowWords;
        const unsigned forth = own.generator;
        const unsigned back = m_nodes - own.generator;
        const std::uint64_t* last = row - m_rowWords;
        count = 0;
        for (int word = 0; word < words; ++word) {
            std::uint64_t bits = below[word] | last[word] |
                                 bitsFrom(last + word + forth / 64, forth % 64) |
                                 bitsFrom(last + word + back / 64, back % 64);
            if (word == words - 1 && spare != 0) bits &= (std::uint64_t{1} << spare) - 1;
            row[word] = bits;
            count += std::popcount(bits);
        }
    }
    if (spare == 0) {
        std::copy_n(row, words, row + words);
    } else {
        // The second circle begins in the first's last word, so that word is written last.
        for (int word = 0; word + 1 < words; ++word)
            row[words + word] = bitsFrom(row + word, 64 - spare);
        row[2 * words - 1] = row[words - 1] >> (64 - spare);
        row[words - 1] |= row[0] << spare;
    }
    m_steps += stepsPerRow();
    return count;
}

std::optional<CirculantScore> CirculantBalls::score(std::span<const int> generators,
                                                    std::int64_t limit) {
    bool changed = false;
    for (std::size_t index = 0; index < generators.size(); ++index) {
        Layer& layer = m_layers[index + 1];
        changed |= layer.generator != generators[index] || index + 1 == generators.size();
        layer.generator = generators[index];
        if (changed) layer.rows = std::min(layer.rows, 1);
    }
    const std::size_t last = generators.size();
    if (m_layers[last].rows == 0) grow(last);
    CirculantScore score{0, 0};
    for (int reached = 1; reached < m_nodes; ++score.diameter) {
        std::int64_t atBest = score.sum;
        for (int left = m_nodes - reached, hops = score.diameter; left > 0 && hops < m_nodes;
             left -= m_mostInShell[++hops])
            atBest += left;
        if (atBest > limit) return std::nullopt;
        score.sum += m_nodes - reached;
        const int within = grow(last);
        if (within == reached) return std::nullopt;
        reached = within;
    }
    return score;
}

} // namespace toroscope::topology
