#pragma once

#include "core/machine/grid/grid.h"
#include "ui/views/scene/sketch.h"

namespace toroscope {

class GridLayout;
struct GridScene;

/// For each node, the body that it is part of, such as a job or a page. 0 stands for none.
using Bodies = std::vector<int>;

/// The last body met on the way to the eye from a point `offset` nodes from the middle of `node`,
/// or 0 if the way is clear.
int bodyInFront(const GridLayout& layout, const Bodies& bodies, PartId node,
                const Vec3& offset = {});

struct Outline {
    Pen pen;
    int rank;
    bool dashed = false;
    /// It lies over whatever is drawn below its rank, so the bodies alone decide what is hidden.
    bool floats = false;
};

/// Draws the edges of each body in `outlines[body - 1]`, or in the last if there are fewer. It
/// draws none if the bodies are so scattered that edges would be all there is to see.
void drawOutlines(GridScene& scene, const Bodies& bodies, std::span<const Outline> outlines);

} // namespace toroscope
