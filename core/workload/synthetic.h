#pragma once

#include "core/base/random.h"
#include "core/workload/job_log.h"

namespace toroscope {

enum class SizeMix : std::uint8_t { Uniform, Decreasing, Realistic, Tpu };

struct SyntheticRecipe {
    std::uint64_t seed = 1;
    int jobs = 0;
    int machineSize = 1;
    SizeMix sizes = SizeMix::Realistic;
    double meanGap = 0; ///< seconds
    double meanRun = 0;
    std::optional<int> size; ///< of every job, in place of `sizes`
};

struct SliceShare;

/// The slice of the job with that index, where `sizes` is Tpu.
const SliceShare& sliceOfJob(const SyntheticRecipe& recipe, std::size_t index);

/// Jobs named from 1, the first submitted at 0. Asking for more jobs leaves the earlier ones as
/// they were. Throws InputError if the submissions would run past kMaxSeconds.
std::vector<LogRecord> synthesize(const SyntheticRecipe& recipe);

} // namespace toroscope
