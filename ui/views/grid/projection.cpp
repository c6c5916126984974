#include "ui/views/grid/projection.h"

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

constexpr int kMostRotatedNodes = 1024;

int nodesOfSides(const Dims& sides) {
    return std::reduce(sides.begin(), sides.end(), 1, std::multiplies());
}

/// Orders the axes outside the block so that the blocks come out largest in a wide view.
void spreadBlocks(Projection& projection) {
    constexpr double kAspect = 1.5;
    std::vector<int> order = projection.order;
    double least = std::numeric_limits<double>::infinity();
    do {
        std::array<double, 2> blocks{1, 1};
        for (int slot = 3; slot < projection.axes(); ++slot)
            blocks[projection.runsAcross(slot) ? 0 : 1] *= projection.sides[order[slot]];
        if (const double span = std::max(blocks[0] / kAspect, blocks[1]); span < least) {
            least = span;
            projection.order = order;
        }
    } while (std::next_permutation(order.begin() + 3, order.end()));
}

} // namespace

int Projection::blockAxes() const {
    return std::min(flat && kind != Kind::Rotating ? 2 : 3, hidesAxes() ? axes() - 1 : axes());
}

int Projection::slotOf(int axis) const {
    return static_cast<int>(std::ranges::find(order, axis) - order.begin());
}

void Projection::place(int axis, int slot) {
    std::swap(*std::ranges::find(order, axis), order[slot]);
}

QString projectionName(Projection::Kind kind) {
    constexpr std::array kNames{"Nested", "Slice", "Collapsed", "Rotating"};
    return kNames[static_cast<int>(kind)];
}

std::optional<QString> whyNot(Projection::Kind kind, const Dims& sides) {
    if (kind == Projection::Kind::Nested) return std::nullopt;
    if (std::ranges::count_if(sides, [](int side) { return side > 1; }) < 3)
        return "needs 3 dimensions or more";
    if (kind == Projection::Kind::Rotating && nodesOfSides(sides) > kMostRotatedNodes)
        return "a tangle past 1,024 nodes";
    return std::nullopt;
}

Projection defaultProjection(const Dims& sides) {
    Projection projection{.sides = sides};
    std::vector<int>& order = projection.order;
    for (int axis = 0; axis < std::ssize(sides); ++axis)
        if (sides[axis] > 1) order.push_back(axis);
    if (order.empty()) order.push_back(0);
    if (projection.axes() <= 3) return projection;

    std::ranges::stable_sort(order, std::greater(), [&](int axis) { return sides[axis]; });
    std::sort(order.begin(), order.begin() + 3);
    std::sort(order.begin() + 3, order.end());
    spreadBlocks(projection);
    // A small hypercube is its links.
    if (std::ranges::max(sides) == 2 && projection.axes() <= 5)
        projection.kind = Projection::Kind::Rotating;
    return projection;
}

Projection adapted(const Projection& wanted, const Dims& sides) {
    if (wanted.sides == sides) return wanted;
    Projection projection = defaultProjection(sides);
    if (wanted.sides.empty()) return projection;
    projection.kind = whyNot(wanted.kind, sides) ? Projection::Kind::Nested : wanted.kind;
    projection.flat = wanted.flat;
    projection.perspective = wanted.perspective;
    return projection;
}

} // namespace toroscope
