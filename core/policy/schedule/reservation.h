#pragma once

#include "core/policy/allocate/outlook.h"

namespace toroscope {

/// What a scheduler keeps for a waiting job.
struct Reservation {
    JobId job{};
    Time time{};            ///< an estimated end, which has passed if that job is overdue
    PlacementPtr partition; ///< null where any free units will do
    int spareUnits = 0;     ///< then: how many the job will not need at that time
};

/// The one among them that is for this job.
std::optional<Reservation> reservationFor(JobId job, std::span<const Reservation> reservations);

/// Releases running jobs in order of estimated end until `head` fits. Empty when it never does,
/// because parts are down.
std::optional<Reservation> reserve(const Allocator& allocator, const Occupancy& occupancy,
                                   const Outlook& outlook, const WaitingJob& head);

} // namespace toroscope
