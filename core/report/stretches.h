#pragma once

#include "core/engine/step.h"

namespace toroscope {

/// A time for which a job ran without a break, in one place.
struct Stretch {
    JobId job{};
    Time start{};
    Time end{};
    PlacementPtr placement;
    bool completed = false; ///< the job finished at `end`
    bool isMove = false;    ///< the job came here from another place, with no wait
    Time communicatesFrom = kNever;
    bool isOpen = true; ///< the job still runs there
};

/// In order of starting. One that is still open ends at the last step.
std::vector<Stretch> stretchesOf(const StepLog& steps);

} // namespace toroscope
