#pragma once

#include "core/studies/experiment/experiment.h"

namespace toroscope::sweep {

inline constexpr int kMostShards = 10'000;

/// A share of a sweep's runs. The shares of one count have every run once between them.
struct Shard {
    int number = 1; ///< from 1
    int count = 1;

    bool owns(const Experiment& experiment, std::size_t point, int replicate) const;
    /// "2/4"
    std::string text() const;
    bool operator==(const Shard&) const = default;
};

/// "2/4". Throws InputError.
Shard shardFrom(std::string_view text);
/// More shards than this would leave some with nothing to do.
std::size_t usefulShards(const Experiment& experiment);

} // namespace toroscope::sweep
