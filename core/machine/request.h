#pragma once

#include "core/machine/parts.h"
#include "core/machine/positions.h"

#include <optional>
#include <string>
#include <variant>

namespace toroscope {

/// What a job says that it needs, before any rounding.
struct Need {
    int units = 1;
    Dims shape; ///< empty if it gives only a size
    std::optional<Topology> topology;
    int hosts = 0;   ///< over how many its units are spread; 0 if it does not say
    int segment = 0; ///< as in Request; 0 if it does not say

    auto operator<=>(const Need&) const = default;
};

/// What a job asks of the allocator. Jobs that ask the same share one.
struct Request {
    int units = 1; ///< the size, as rounded up to `shape` or to pages
    Dims shape;    ///< a side for each axis; empty if any shape will do
    Topology topology = Topology::Mesh;
    std::optional<Orders> pinned; ///< the only place that it will take
    int slotsPerHost = 0;         ///< that it takes on each of its hosts; 0 where there are none
    int segment = 0;              ///< hosts in each piece that is placed by itself; 0 for one piece

    int hosts() const { return slotsPerHost > 0 ? units / slotsPerHost : units; }
    bool operator==(const Request&) const = default;
};

/// A request, or why the machine has none for that need.
using RequestOrRefusal = std::variant<Request, std::string>;

} // namespace toroscope
