#pragma once

#include "core/engine/run_setup.h"
#include "core/workload/shapes.h"

namespace toroscope {

/// Where would a job of this size go?
struct PlaceQuestion {
    int size = 1;
    /// The job's own, in nodes. With one, no machine rounds the job: it is placed or refused.
    int segment = 0;
    ShapeBias bias = ShapeBias::Cubic; ///< for an allocator of boxes
    PartList busy;
    std::optional<Time> at; ///< after all that happens then; when absent, on the empty machine
};

struct PlaceAnswer {
    RunSetupPtr setup;
    PlaceQuestion question;
    std::optional<Placement> placement;
    std::string reason;             ///< a sentence, if there is no placement
    std::vector<std::string> steps; ///< of an allocator that has a walk
};

/// Asks only the allocator: the queue and its reservations do not count. Throws InputError.
PlaceAnswer placeNow(const RunSetupPtr& setup, const PlaceQuestion& question);
/// For people.
std::string placeAnswerText(const PlaceAnswer& answer);
/// One JSON object.
std::string placeAnswerJson(const PlaceAnswer& answer);

} // namespace toroscope
