#pragma once

#include "core/lab/topology/interconnect.h"

namespace toroscope::topology {

/// What a group of symmetries makes alike. A figure summed over all sources is then the same for
/// all links of a class, and needs only one source of each kind.
struct Symmetry {
    struct Source {
        int node;
        int standsFor; ///< this many terminals
    };

    std::vector<Source> sources;
    std::vector<int> linkClasses; ///< by link; each is below the number of links
};

/// With every link working, for any shape but a mesh.
std::vector<Symmetry::Source> sourcesOfEachKind(const Interconnect& network);

/// With a failed link, every terminal and link stands alone.
Symmetry symmetryOf(const Interconnect& network);

} // namespace toroscope::topology
