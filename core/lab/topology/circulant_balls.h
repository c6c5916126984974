#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace toroscope::topology {

/// The distances from node 0 of a circulant.
struct CirculantScore {
    std::int64_t sum;
    int diameter;

    auto operator<=>(const CirculantScore&) const = default;
};

/// Scores many circulants of one size and degree. The nodes within r hops of node 0 are a row of
/// bits: those that the earlier generators reach in r hops, and the row for r − 1 turned each way
/// by the last. So a change of the last generator alone costs two shifts for each hop.
class CirculantBalls {
public:
    CirculantBalls(int nodes, int degree);

    /// Empty as soon as its sum must exceed `limit`, or if it is disconnected.
    std::optional<CirculantScore> score(std::span<const int> generators, std::int64_t limit);
    /// What the score would be if no two paths met that need not. None can be better.
    CirculantScore ideal() const;
    /// The work done so far, and roughly what one more `score` adds, in an Effort's steps.
    double steps() const { return m_steps; }
    double stepsPerScore() const { return (ideal().diameter + 1) * stepsPerRow(); }

private:
    /// The rows of the generators up to one. Each holds the circle twice, so that a turn is a
    /// shift.
    struct Layer {
        int generator = 0;
        int rows = 0;
        std::vector<std::uint64_t> bits;
    };

    /// Adds a layer's next row, and returns the nodes in it.
    int grow(std::size_t layer);
    double stepsPerRow() const { return 4 + 1.5 * m_words; }

    int m_nodes;
    int m_words;
    std::size_t m_rowWords;
    std::vector<int> m_mostInShell; ///< by hops
    std::vector<Layer> m_layers;    ///< the first has no generator
    double m_steps = 0;
};

} // namespace toroscope::topology
