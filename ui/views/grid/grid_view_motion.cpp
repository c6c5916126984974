#include "ui/views/grid/grid_view.h"

#include "ui/views/grid/grid_scene.h"
#include "ui/views/grid/slice_panel.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

void GridView::project(const Projection& projection) {
    if (projection.axes() != m_projection.axes() || projection.kind != m_projection.kind)
        m_turning = Turning(projection.axes());
    m_projection = projection;
    // The slice is to go through the selection, whichever axes it now hides.
    m_followedPart = m_followedGhost = std::nullopt;
    m_followedJob.reset();
    m_panel->setVisible(projection.kind == Projection::Kind::Slice);
    if (projection.kind == Projection::Kind::Slice) {
        m_panel->setSlices(*subject().machine().grid(), projection);
        m_panel->setCurrent(m_sliceNode);
        placePanel();
    }
    followSubject();
}

void GridView::glideFrom(const GridLayout& before) {
    constexpr int kTransitMs = 1100;
    setCameraPose({cameraPose().azimuth, cameraPose().elevation});
    m_travelled = 1;
    m_transit = std::make_unique<Transit>(Transit{before});
    unitGlide().start(isVisible() ? kTransitMs : 0, [this](double share) {
        if (share >= 1) m_transit.reset();
        if (m_transit) m_transit->share = share;
        invalidate();
    });
}

void GridView::travel(int milliseconds, bool evenly) {
    unitGlide().finish();
    m_travelled = 0;
    unitGlide().start(isVisible() ? milliseconds : 0, [this, evenly](double share) {
        // A glide eases in and out by cubes, which a message's hops must not.
        const double even = share < 0.5 ? std::cbrt(share / 4) : 1 - std::cbrt((1 - share) / 4);
        m_travelled = evenly ? even : share;
        update();
    });
}

void GridView::setTravelled(double share) {
    unitGlide().finish();
    m_travelled = share;
    update();
}

void GridView::setPagingStep(const std::optional<PagingStep>& step) {
    constexpr int kPageMs = 700;
    if (step == m_paging) return;
    const bool onward =
        step && m_paging && step->job == m_paging->job && step->index > m_paging->index;
    m_paging = step;
    if (onward && step->moved)
        travel(kPageMs, false);
    else if (m_travelled < 1)
        setTravelled(1);
    contentChanged();
}

void GridView::followRoute() {
    constexpr int kHopMs = 450;
    constexpr int kLongestMs = 5000;
    const auto from = subject().selectedUnit();
    const auto to = subject().secondNode();
    const auto ends = to ? std::optional(std::pair(*from, *to)) : std::nullopt;
    if (std::exchange(m_followedRoute, ends) == ends || !ends || showsPaging()) return;
    travel(std::min(kHopMs * subject().machine().grid()->distance(*from, *to), kLongestMs), true);
}

void GridView::followSubject() {
    const Grid& grid = *subject().machine().grid();
    const auto firstNodeOf = [](const Placement& placement) {
        const PartList::Word& word = placement.parts.words().front();
        return word.index * 64 + std::countr_zero(word.bits);
    };
    const auto isInSlice = [&](const Placement& placement) {
        const GridLayout layout = layoutFor(cameraPose());
        return std::ranges::any_of(placement.units(),
                                   [&](PartId node) { return layout.isPresent(node); });
    };

    const RunningJob* job = subject().selectedJob();
    const auto jobId = job ? std::optional(job->job) : std::nullopt;
    if (std::exchange(m_followedJob, jobId) != jobId && job && !isInSlice(*job->placement))
        moveSlice(firstNodeOf(*job->placement));

    const auto part = subject().selectedPart();
    if (std::exchange(m_followedPart, part) != part && part) {
        if (subject().machine().isUnit(*part))
            moveSlice(*part);
        else if (const Hop link = grid.endsOf(*part); !layoutFor(cameraPose()).isPresent(link.to))
            moveSlice(link.from);
    }

    const auto& ghosts = subject().marks().ghosts;
    const auto inHand = std::ranges::find_if(ghosts, [](const Ghost& ghost) {
        return ghost.kind == Ghost::Kind::Candidate || ghost.kind == Ghost::Kind::Chosen;
    });
    const auto first =
        inHand == ghosts.end() ? std::nullopt : std::optional(firstNodeOf(inHand->placement));
    if (std::exchange(m_followedGhost, first) != first && first && !isInSlice(inHand->placement))
        moveSlice(*first);
}

void GridView::moveSlice(PartId node) {
    if (node == m_sliceNode) return;
    m_sliceNode = node;
    if (m_projection.kind == Projection::Kind::Slice) m_panel->setCurrent(node);
    // Collapsed cells are filed under the nodes of the slice.
    if (m_projection.kind == Projection::Kind::Collapsed) m_content.reset();
    invalidate();
}

void GridView::follow(const GridView& other) {
    if (subject().empty() || other.m_projection != m_projection) return;
    moveSlice(other.m_sliceNode);
    setTurning(other.m_turning);
}

void GridView::setTurning(const Turning& turning) {
    if (std::exchange(m_turning, turning) != turning) invalidate();
}

void GridView::turn(double radians) {
    // Beside a machine of more dimensions, this one may lack an axis of the plane.
    const int last = m_projection.axes() - 1;
    const int second = std::min(m_projection.slotOf(m_gridOptions.plane[1]), last);
    const int first = std::min(m_projection.slotOf(m_gridOptions.plane[0]), last);
    m_turning.turn(first != second ? first : (second + 1) % m_projection.axes(), second, radians);
    invalidate();
}

void GridView::spin() {
    constexpr double kRadiansPerMs = 0.0004;
    const qint64 elapsed = std::min<qint64>(m_sinceSpin.restart(), 200);
    if (isVisible() && canDraw() && m_projection.kind == Projection::Kind::Rotating)
        turn(kRadiansPerMs * static_cast<double>(elapsed));
}

Framing GridView::framing() const {
    return layoutFor(cameraPose()).framing();
}

void GridView::orbit(QPointF step) {
    constexpr double kRadiansPerPixel = 0.007;
    if (m_projection.isFlat()) {
        moveCamera(framing().panned(cameraPose(), step));
        return;
    }
    if (m_projection.kind == Projection::Kind::Rotating) {
        turn(step.x() * kRadiansPerPixel);
        emit cameraMoved();
        step.setX(0);
    }
    const GridLayout before = layoutFor(cameraPose());
    CameraPose pose = before.framing().orbited(cameraPose(), step);
    // A lone block keeps its size as it turns, and a sheet of them keeps to its frame.
    if (m_projection.hidesAxes() || m_projection.axes() == 3)
        pose.zoom *= before.pitch() / layoutFor(pose).pitch();
    moveCamera(pose);
}

CameraPose GridView::closeUpOf(PartId unit) const {
    const GridLayout layout = layoutFor(cameraPose());
    const QRectF sheet = layout.bounds();
    const QRectF block = layout.boundsOf({});
    // First to the node's block, unless that already fills much of the view.
    const double toBlock = 0.8 * std::min(width() / block.width(), height() / block.height());
    const bool wholeBlock = toBlock > 1.6 && !layout.isRotating();
    const double gain = wholeBlock ? toBlock : std::max(height() / 7.0 / layout.pitch(), 1.6);
    QPointF middle = pixelOf(layout.spotOf(unit));
    for (int slot = 0; wholeBlock && slot < m_projection.blockAxes(); ++slot) {
        const int axis = m_projection.order[slot];
        middle += pixelOf(layout.stepAlong(axis)) *
                  ((layout.grid().side(axis) - 1) / 2.0 - layout.grid().coordinate(unit, axis));
    }
    CameraPose pose = layout.framing().zoomed(cameraPose(), gain, {});
    middle -= sheet.center();
    pose.target = {2 * middle.x() / sheet.width(), 0, -2 * middle.y() / sheet.height()};
    return pose;
}

} // namespace toroscope
