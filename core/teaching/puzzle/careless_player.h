#pragma once

#include "core/base/random.h"
#include "core/engine/run_setup.h"
#include "core/machine/placement.h"

#include <memory>
#include <unordered_map>

namespace toroscope {

/// Plays the puzzles of one level by taking any place that will do. It remembers the places that
/// each state of the machine offers, so it is for one thread, and gets quicker as it is used.
class CarelessPlayer {
public:
    struct Play {
        std::vector<Orders> moves;
        Time makespan{};
    };

    /// Serves the queue in order, as a simulation would but many times sooner: marking a class
    /// takes a million plays. Empty if it takes longer than `limit`. The setup's allocator must
    /// trace every place.
    std::optional<Play> play(const RunSetup& setup, const Random& random, Time limit);

    /// The level's machine, once a puzzle has been made on it.
    std::shared_ptr<const Machine> machine;

private:
    /// The available parts, the shape and the topology.
    using State = std::vector<std::uint64_t>;
    struct StateHash {
        std::size_t operator()(const State& state) const;
    };

    const std::vector<PositionSets>& placesFor(const Question& question, const Allocator& finder);

    State m_state; ///< kept to save allocating it
    std::unordered_map<State, std::vector<PositionSets>, StateHash> m_places;
};

} // namespace toroscope
