#include "ui/shell/window/view_memory.h"

#include "core/machine/names.h"
#include "core/scenario/view_targets.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/model/workspace.h"
#include "ui/panels/breakpoints_panel.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/view_bar.h"
#include "ui/shell/window/window_parts.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/grid/grid_bar.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/scene/camera.h"

#include <QAction>
#include <QTabWidget>

// Each enumeration of SavedView is in the order of the window's own.

namespace toroscope {
namespace {

bool hasFlatCamera(const SavedView& view) {
    return view.camera == decltype(view.camera)(SavedView::Preset::Flat);
}

/// Version 0.1.0 showed a unit's switches by flying close to it, and saved that as a camera.
bool looksAtOneUnit(const SavedView& view, const ViewTargets& targets) {
    const auto* pose = std::get_if<SavedView::Pose>(&view.camera);
    if (!pose || !targets.part || !targets.line || view.level != SavedView::Level::Jobs)
        return false;
    const auto& [azimuth, elevation, zoom, x, y, z] = *pose;
    const CameraPose corner = cornerOn({azimuth, elevation});
    return zoom > 1.5 && corner.azimuth == azimuth && corner.elevation == elevation;
}

LinksShown usualLinksOf(const SavedView& view) {
    return hasFlatCamera(view) ? LinksShown::All : SceneOptions().links;
}

std::string axisLetters(std::span<const int> axes) {
    std::string letters;
    for (const int axis : axes)
        letters += axisName(axis);
    return letters;
}

} // namespace

ViewMemory::ViewMemory(Workspace* workspace, const WindowParts& parts, QObject* window)
    : QObject(window), m_workspace(workspace), m_parts(parts), m_area(*parts.area) {
    workspace->session.setViewSource([this] { return capture(); });
    connect(&workspace->session, &Session::opened, this,
            [this] { restore(m_workspace->session.study().view); });
}

bool ViewMemory::showsGrid() const {
    return viewOf(m_workspace->run.shown()->machine()).showsProjections;
}

SavedView ViewMemory::capture() const {
    SavedView view;
    captureSelection(view);
    captureCamera(view);
    const SceneOptions options = m_area.bar()->options();
    view.level = static_cast<SavedView::Level>(options.level);
    view.unfold = static_cast<SavedView::Unfold>(options.unfold);
    view.explode = options.explode;
    view.isolate = options.isolate;
    view.freeSpace = options.freeSpace;
    if (viewOf(m_workspace->run.shown()->machine()).showsLines) {
        if (options.slice) view.slice.text = planeName(options.slice->axis, options.slice->first);
        view.ringOrder = options.ringOrder;
        if (options.links != usualLinksOf(view))
            view.links = static_cast<SavedView::Links>(options.links);
        if (m_area.lowerTabs()->currentIndex() == 1) view.gantt = true;
    }
    const GanttView::Zoom zoom = m_area.gantt()->zoom();
    view.ganttTimes = zoom.times;
    view.ganttRows = zoom.rows;
    view.breakpoints = m_parts.breakpoints->stops();
    view.weakSpots = m_parts.weakSpots->isChecked();
    view.horizon = m_workspace->horizon();
    view.sideBySide = m_area.sideBySide()->isChecked() || !m_workspace->session.study().beside;
    view.fragmentationChart = m_parts.fragmentation->isChecked();
    if (m_parts.panels->currentIndex() <= static_cast<int>(SavedView::Panel::Blame))
        view.panel = static_cast<SavedView::Panel>(m_parts.panels->currentIndex());
    if (const auto step = m_parts.walk->step()) view.allocationStep = *step + 1;
    if (showsGrid()) captureGrid(view);
    if (m_parts.pages->page() == Pages::Page::NetworkLab) view.lab = m_parts.lab->capture();
    return view;
}

void ViewMemory::captureSelection(SavedView& view) const {
    const Snapshot& shown = *m_workspace->run.shown();
    const Machine& machine = shown.machine();
    const Selection& selection = m_workspace->selection;
    if (selection.job()) view.job.text = shown.workload()[*selection.job()].name;
    if (selection.part()) view.part.text = machine.partName(*selection.part());
    if (selection.secondNode()) view.secondNode.text = machine.partName(*selection.secondNode());
    const LineId line = selection.line();
    if (machine.lines() && std::ranges::count(machine.lines()->along(line.axis), line) > 0 &&
        (line != LineId() || selection.job() || selection.part()))
        view.line.text = lineName(line);
}

void ViewMemory::captureCamera(SavedView& view) const {
    const CameraPose& pose = m_area.pane()->view().cameraPose();
    view.camera = SavedView::Pose{pose.azimuth,   pose.elevation, pose.zoom,
                                  pose.target[0], pose.target[1], pose.target[2]};
    for (const CameraPreset preset : {CameraPreset::Flat, CameraPreset::Top, CameraPreset::Right,
                                      CameraPreset::Front, CameraPreset::Isometric})
        if (pose == m_area.pane()->view().poseFor(preset))
            view.camera = static_cast<SavedView::Preset>(preset);
    // It is the links that tell the flat diagram from a view square on.
    if (!showsGrid() && m_area.bar()->options().links == LinksShown::All &&
        pose == m_area.pane()->view().poseFor(CameraPreset::Flat))
        view.camera = SavedView::Preset::Flat;
}

void ViewMemory::captureGrid(SavedView& view) const {
    const GridView& grid = m_area.pane()->gridView();
    const Projection& projection = grid.projection();
    const Projection usual = defaultProjection(projection.sides);
    const GridOptions& options = m_area.gridBar()->options();
    view.gantt = m_area.ganttShown()->isChecked();
    if (projection.kind != usual.kind)
        view.projection = static_cast<SavedView::Projection>(projection.kind);
    if (projection.order != usual.order) view.axes.text = axisLetters(projection.order);
    view.flatBlocks = projection.flat;
    view.linkLoad = options.linkLoad;

    if (projection.kind == Projection::Kind::Slice)
        view.sliceNode.text = m_workspace->run.shown()->machine().partName(grid.sliceNode());
    if (projection.kind != Projection::Kind::Rotating) return;
    view.perspective = projection.perspective;
    if (options.projection.sides == projection.sides)
        view.turnPlane.text = axisLetters(options.plane);
    view.spin = options.spinning;
    if (grid.turning() != Turning(projection.axes())) view.rotation = grid.turning().matrix();
}

void ViewMemory::restore(const SavedView& view) {
    if (view.lab.empty()) {
        m_parts.pages->turnTo(Pages::Page::Machine);
    } else {
        m_parts.pages->turnTo(Pages::Page::NetworkLab);
        m_parts.lab->restore(view.lab);
    }
    const Snapshot& shown = *m_workspace->run.shown();
    const ViewTargets targets = findViewTargets(view, shown.machine(), shown.workload());
    m_area.sideBySide()->setChecked(view.sideBySide && m_workspace->session.study().beside);
    restoreScene(view, targets);
    restoreProjection(view, targets);

    Selection& selection = m_workspace->selection;
    const SceneOptions saved = m_area.bar()->options();
    selection.setLine({});
    selection.select(targets.job, targets.part);
    selection.setSecondNode(targets.secondNode);
    if (targets.line) selection.setLine(*targets.line);
    // Selecting may have led to another level.
    m_area.bar()->setOptions(saved);

    restoreCamera(view, targets);
    m_area.gantt()->setZoom({view.ganttTimes, view.ganttRows});
    m_area.gantt()->resetPlanChoice();
    m_parts.breakpoints->setStops(targets.breakpoints);
    m_parts.fragmentation->setChecked(view.fragmentationChart);
    emit m_workspace->panelWanted(static_cast<Workspace::Panel>(view.panel));
    restoreAllocation(view);
    for (const InputError& misfit : targets.misfits)
        m_workspace->session.warnOfOpened(misfit.what());
}

// The views move when their options or the selection change, so take those away and give them back.
bool ViewMemory::replay() {
    if (m_parts.pages->page() != Pages::Page::Machine) return false;
    Selection& selection = m_workspace->selection;
    const auto job = selection.job();
    const auto part = selection.part();
    const auto secondNode = selection.secondNode();
    const LineId line = selection.line();
    const CameraPose pose = m_area.pane()->view().cameraPose();
    const SceneOptions options = m_area.bar()->options();

    selection.select(std::nullopt, std::nullopt);
    SceneOptions folded = m_area.bar()->options();
    folded.unfold = Unfold::No;
    folded.ringOrder = false;
    m_area.bar()->setOptions(folded);
    for (const RunPane* pane : {m_area.pane(), m_area.otherPane()})
        pane->view().finishGlides();

    selection.select(job, part);
    selection.setSecondNode(secondNode);
    selection.setLine(line);
    m_area.bar()->setOptions(options);
    m_area.pane()->view().setCameraPose(pose);
    m_area.pane()->view().replayMoves();
    return m_parts.walk->replay() || m_area.pane()->view().isGliding();
}

void ViewMemory::restoreScene(const SavedView& view, const ViewTargets& targets) {
    SceneOptions options{
        .level = looksAtOneUnit(view, targets) ? Level::Unit : static_cast<Level>(view.level),
        .unfold = static_cast<Unfold>(view.unfold),
        .explode = view.explode,
        .isolate = view.isolate,
        .ringOrder = view.ringOrder,
        .freeSpace = view.freeSpace,
        .links = view.links ? static_cast<LinksShown>(*view.links) : usualLinksOf(view)};
    if (const auto& slice = targets.slice)
        options.slice = Slice{slice->first, slice->second, slice->second};
    m_area.bar()->setOptions(options);
    m_parts.weakSpots->setChecked(view.weakSpots);
    m_workspace->setHorizon(view.horizon);
    if (m_area.lowerTabs()->isTabVisible(0))
        m_area.lowerTabs()->setCurrentIndex(view.gantt.value_or(false) ? 1 : 0);
    const bool hasRoom = !m_area.showsLargeGrid();
    m_area.ganttShown()->setChecked(view.gantt.value_or(hasRoom) || !showsGrid());
}

void ViewMemory::restoreProjection(const SavedView& view, const ViewTargets& targets) {
    const Dims& sides = m_area.gridBar()->options().projection.sides;
    if (sides.empty()) return;
    GridOptions options{.projection = defaultProjection(sides), .linkLoad = view.linkLoad};
    Projection& projection = options.projection;
    options.plane = targets.turnPlane.value_or(
        std::array{projection.order.front(), projection.order[std::min(3, projection.axes() - 1)]});
    options.spinning = view.spin;
    if (hasFlatCamera(view)) projection.kind = Projection::Kind::Nested;
    if (view.projection && !whyNot(static_cast<Projection::Kind>(*view.projection), sides))
        projection.kind = static_cast<Projection::Kind>(*view.projection);
    // Beside a grid of more dimensions, the controls are for that one.
    if (!targets.axes.empty() && sides == m_workspace->run.shown()->machine().dims())
        projection.order = targets.axes;
    projection.flat = view.flatBlocks || hasFlatCamera(view);
    projection.perspective = view.perspective;
    m_area.gridBar()->setOptions(options);
}

void ViewMemory::restoreAllocation(const SavedView& view) {
    const auto at = m_workspace->session.study().at;
    const bool walks = m_workspace->run.shown()->setup->allocator->stepwise() != nullptr;
    if (!view.allocationStep || !at || !walks) return m_parts.walk->closeOpened();
    m_parts.walk->openAt(*at, static_cast<int>(*view.allocationStep) - 1);
    emit m_workspace->panelWanted(Workspace::Panel::Decision);
}

void ViewMemory::restoreCamera(const SavedView& view, const ViewTargets& targets) {
    for (const RunPane* pane : {m_area.pane(), m_area.otherPane()}) {
        pane->view().finishGlides();
        pane->view().setCameraPose({});
    }
    StageView& stage = m_area.pane()->view();
    if (const auto* preset = std::get_if<SavedView::Preset>(&view.camera)) {
        stage.setCameraPose(stage.poseFor(static_cast<CameraPreset>(*preset)));
    } else if (!looksAtOneUnit(view, targets)) {
        const auto& [azimuth, elevation, zoom, x, y, z] = std::get<SavedView::Pose>(view.camera);
        stage.setCameraPose({azimuth, elevation, zoom, {x, y, z}});
    }
    if (showsGrid()) {
        GridView& grid = m_area.pane()->gridView();
        grid.setTurning(Turning(grid.projection().axes(), view.rotation));
        if (targets.sliceNode || (!targets.job && !targets.part))
            grid.moveSlice(targets.sliceNode.value_or(0));
    }
    m_area.otherPane()->follow(*m_area.pane());
}

} // namespace toroscope
