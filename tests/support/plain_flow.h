#pragma once

#include "core/machine/grid/communication.h"
#include "core/machine/grid/grid.h"

#include <functional>
#include <span>

namespace toroscope::test {

/// The flow model word for word: every pair is routed, hop by hop.
struct PlainFlow {
    std::vector<double> loads; ///< flits, by DirectedLink
    double meanHops = 0;
};

using PlainRoute = std::function<std::vector<Hop>(PartId from, PartId to)>;

/// Without `route`, in dimension order.
PlainFlow plainFlow(const Grid& grid, Pattern pattern, std::span<const PartId> ranks,
                    const PlainRoute& route = {});

} // namespace toroscope::test
