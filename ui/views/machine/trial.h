#pragma once

#include "core/engine/snapshot.h"

#include <QString>

#include <optional>

namespace toroscope {

/// The head of the queue, tried against the free space.
struct Trial {
    JobId job{};
    std::optional<Placement> nearest; ///< where it comes nearest to fitting
    QString verdict;
};

/// Whether `tryHead` may have an answer. A user's program is not asked: it could take any time.
bool canTryHead(const Snapshot& snapshot);

/// Replays the run to the snapshot, so takes some milliseconds. Empty if the head is about to
/// start.
std::optional<Trial> tryHead(const Snapshot& snapshot);

} // namespace toroscope
