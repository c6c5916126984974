#pragma once

#include "core/machine/machine.h"

#include <span>
#include <string_view>

namespace toroscope {

/// A recipe for puzzles. Saved moves are replayed on what it makes, so a released level must never
/// change: add another.
struct PuzzleLevel {
    std::string_view id;
    std::string_view title;
    std::string_view hint;
    std::string_view network;
    Dims dims;
    int maxHops;
    std::vector<Dims> shapes; ///< each as likely as the next
    double torusShare;
    int jobs;
};

/// Easiest first.
std::span<const PuzzleLevel> puzzleLevels();
/// Throws InputError, suggesting the nearest id.
const PuzzleLevel& puzzleLevelNamed(std::string_view id);

} // namespace toroscope
