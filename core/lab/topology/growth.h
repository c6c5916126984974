#pragma once

#include "core/lab/topology/figures.h"

namespace toroscope::topology {

/// How a topology's figures change with its size.
struct Growth {
    std::string title; ///< "3D torus". Two topologies with the same title grow alike
    std::vector<std::pair<Spec, Figures>> members; ///< smallest first, without loads or witness
};

std::string growthTitle(const Spec& spec);
/// Up to a few thousand terminals: cubic meshes and tori of as many dimensions, twisted tori of the
/// same proportions, fat-trees and butterflies of the same degree, balanced dragonflies, and the
/// best circulants of that degree that a short search finds. Throws Cancelled.
Growth growthOf(const Spec& spec, const std::stop_token& stop = {});

} // namespace toroscope::topology
