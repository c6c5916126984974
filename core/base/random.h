#pragma once

#include <cstdint>
#include <string_view>

namespace toroscope {

/// A seeded stream (SplitMix64) with distributions of our own, so that a seed gives the same
/// draws with every compiler and C library.
class Random {
public:
    /// Streams of different names are independent.
    Random(std::uint64_t seed, std::string_view name);

    /// An independent stream for one job or part, whatever is drawn for the others.
    Random forItem(std::uint64_t item) const;

    std::uint64_t next();
    /// In [0, 1).
    double uniform();
    /// From `low` to `high`, both included.
    int between(int low, int high);
    bool chance(double probability) { return uniform() < probability; }
    double exponential(double mean);

    bool operator==(const Random&) const = default;

private:
    std::uint64_t m_state;
};

} // namespace toroscope
