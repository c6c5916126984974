#pragma once

#include "core/lab/topology/distances.h"

namespace toroscope::topology {

inline constexpr int kMostSearchedNodes = 100'000;
inline constexpr int kMostSearchedDegree = 24;

/// Which sets of generators are searched.
enum class Among {
    FirstIsOne, ///< as Kuonen and Gruber do, so that one ring runs through all nodes
    KRings,
    All,
};

struct SearchRequest {
    int nodes;
    int degree; ///< an odd one adds the generator of half the nodes
    Among among = Among::FirstIsOne;
};

struct SearchResult {
    Circulant best;
    Distances distances;
    std::int64_t tried = 0; ///< sets of generators
    double share = 0;       ///< of the search that is done
    bool proven = false;    ///< none of the sets is better
    /// The Effort::times that would try every set; 0 if this one does, or if none is enough.
    int effortWanted = 0;
};

/// Throws InputError if there is no such circulant, or it is too large to search for.
void checkSearch(const SearchRequest& request);

/// The circulant with the least sum of distances, and then the least diameter. It tries every set
/// if the effort allows, and otherwise improves seeded random ones until that is spent. `sofar`
/// hears of the best many times a second. Throws InputError and Cancelled.
SearchResult searchCirculants(const SearchRequest& request, Effort effort = {},
                              const std::function<void(const SearchResult&)>& sofar = {});

/// What was found, and whether it is proven best.
std::string searchText(const SearchRequest& request, const SearchResult& result);

} // namespace toroscope::topology
