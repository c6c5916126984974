#pragma once

#include "core/studies/experiment/journal_sets.h"

namespace toroscope::sweep {

/// The results of a whole sweep from the journals of its shards, in any order. Needs no log.
/// The experiment's sources are the journals and all that any of them names.
/// Throws InputError if one is missing, unfinished, given twice or of another sweep.
Results mergeJournals(std::span<const std::filesystem::path> paths);

} // namespace toroscope::sweep
