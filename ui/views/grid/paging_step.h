#pragma once

#include "core/engine/run_setup.h"

#include <optional>
#include <vector>

namespace toroscope {

/// One step of the paging allocator, for the picture. A page is given by its first node.
struct PagingStep {
    RunSetupPtr setup;
    JobId job{};
    int index = 0;
    bool releases = false;
    int jobPages = 0;            ///< once it has them all
    std::vector<PartId> list;    ///< the start of the free page list
    int listLength = 0;          ///< of the whole list
    std::optional<PartId> moved; ///< the page that this step takes or gives back

    /// The page that the allocator takes next.
    std::optional<PartId> next() const {
        return releases || list.empty() ? std::nullopt : std::optional(list.front());
    }
    bool operator==(const PagingStep&) const = default;
};

} // namespace toroscope
