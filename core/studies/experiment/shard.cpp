#include "core/studies/experiment/shard.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace toroscope::sweep {
namespace {

/// When to stop is judged from all of a point's runs, so one shard must then have them all.
std::size_t sharesOfPoint(const Experiment& experiment) {
    return experiment.replication.within ? 1 : experiment.replication.count;
}

} // namespace

bool Shard::owns(const Experiment& experiment, std::size_t point, int replicate) const {
    const std::size_t shares = sharesOfPoint(experiment);
    const std::size_t card = point * shares + replicate % shares;
    // Each round of the deal starts one shard on, or one shard might get every slow level.
    return static_cast<int>((card + card / count) % count) == number - 1;
}

std::string Shard::text() const {
    return fmt::format("{}/{}", number, count);
}

Shard shardFrom(std::string_view text) {
    const auto slash = text.find('/');
    const auto number = parseInteger(trimmed(text.substr(0, slash)));
    const auto count = slash == std::string_view::npos
                           ? std::nullopt
                           : parseInteger(trimmed(text.substr(slash + 1)));
    if (!number || !count || *number < 1 || *number > *count || *count > kMostShards)
        throw InputError(fmt::format("shard {} must be I/N, with I from 1 to N and N at most {}, "
                                     "as in 2/4",
                                     inQuotes(text), withCommas(kMostShards)));
    return {static_cast<int>(*number), static_cast<int>(*count)};
}

std::size_t usefulShards(const Experiment& experiment) {
    return experiment.pointCount() * sharesOfPoint(experiment);
}

} // namespace toroscope::sweep
