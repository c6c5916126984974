#pragma once

#include "core/engine/flit/router_model.h"

#include <vector>

namespace toroscope::flit {

/// One message on an empty line of routers, as in the classic comparison of switching methods.
struct LoneMessage {
    int hops = 4;     ///< at least 1
    int flits = 8;    ///< of data; a worm has a header flit before them
    int hopDelay = 1; ///< cycles that the header takes for each hop, at least 1

    bool operator==(const LoneMessage&) const = default;
};

/// hops × flits when stored and forwarded, and hopDelay × hops + flits as a worm.
Cycle formulaLatency(const LoneMessage& message, Switching switching);

/// What the routers did with it.
struct Journey {
    Cycle latency = 0; ///< until its last flit is at the last node
    int bufferFlits = 0;
    /// `departures[hop][n]` is the cycle in which flit n crosses that link. A header is flit 0.
    std::vector<std::vector<Cycle>> departures;
};

Journey simulateJourney(const LoneMessage& message, Switching switching);
/// The same latency, without the record.
Cycle simulatedLatency(const LoneMessage& message, Switching switching);

} // namespace toroscope::flit
