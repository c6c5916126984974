#pragma once

#include "core/machine/graphs/shape.h"
#include "ui/features/netlab/graph/graph_drawing.h"

namespace toroscope {

/// Places for the nodes and links of `graph`, which is `graphOf(shape)`, in the same order. A mesh
/// or torus of over three dimensions is drawn as blocks within blocks.
GraphDrawing layOutGraph(const topology::Shape& shape, const topology::Graph& graph);

/// Puts the nodes round a circle, clockwise from the top, in `order`. With `gapAfter`, the circle
/// is opened at the top and after that many nodes.
void placeOnCircle(GraphDrawing& drawing, std::span<const int> order, int gapAfter = 0);
/// The same, in the order of their numbers.
void layOutCircle(GraphDrawing& drawing);

} // namespace toroscope
