#include "ui/views/grid/block_links.h"

#include "ui/model/palette.h"
#include "ui/views/grid/grid_scene.h"

#include <algorithm>

namespace toroscope {

void drawBlockLinks(GridScene& scene, bool inColour) {
    const GridLayout& layout = scene.layout;
    const Projection& projection = layout.projection();
    const QSizeF size = layout.boundsOf({}).size();
    if (projection.kind != Projection::Kind::Nested || size.width() < 16) return;
    const std::array half{size.width() / 2, size.height() / 2};
    const int first = projection.blockAxes();
    const auto blocks = layout.blocksIn(layout.bounds());
    for (int way = 0; way < 2 && first + way < projection.axes(); ++way) {
        const int axis = projection.order[first + way];
        const int last = layout.grid().side(axis) - 1;
        const Vec3& step = layout.stepAlong(axis);
        const Pen pen{inColour ? mixed(axisColour(axis), colours().background, 0.2)
                               : colours().freeLink,
                      std::clamp(size.width() / 36, 1.6, 3.5)};
        // A cube does not fill its box, so the band runs on behind it.
        const Vec3 rim = Vec3::along(way, half[way] * (projection.isFlat() ? 1 : 0.7));
        const Vec3 out = Vec3::along(way, half[way]);
        const int other = first + 1 - way;
        const double lane = other < projection.axes()
                                ? layout.stepAlong(projection.order[other])[1 - way] / 2
                                : half[1 - way] + kBlockLoopRoom / 2;
        for (const GridLayout::Block& block : blocks) {
            const QPointF middle = layout.boundsOf(block).center();
            const Vec3 centre(middle.x(), middle.y(), layout.depth());
            const int at = layout.grid().coordinate(block.first, axis);
            if (at < last) scene.sketch.line(centre + rim, centre + step - rim, pen);
            if (at > 0 || !layout.grid().wraps(axis)) continue;
            const Vec3 end = centre + step * last;
            const Wire loop{
                .from = centre - out,
                .to = end + out,
                .bow = Vec3::along(1 - way, std::min(lane, half[1 - way] + kBlockLoopRoom / 2)),
                .overhang = Vec3::along(way, -kBlockLoopRoom)};
            std::vector<Vec3> path{centre - rim};
            for (int index = 0; index <= loop.stretches(); ++index)
                path.push_back(loop.at(1.0 * index / loop.stretches()));
            path.push_back(end + rim);
            scene.sketch.stroke(path, {pen.colour, pen.width * 0.75});
        }
    }
}

} // namespace toroscope
