#include "ui/views/pod/pod_view.h"

#include "ui/model/selection.h"
#include "ui/views/pod/cube_fillings.h"
#include "ui/views/pod/pod_annotations.h"
#include "ui/views/pod/pod_builder.h"
#include "ui/views/pod/pod_picking.h"
#include "ui/views/pod/pod_text.h"

#include <QMouseEvent>

#include <algorithm>

namespace toroscope {
namespace {

bool runsAsTorus(const RunningJob* job) {
    return job && job->placement->box[0] > 0 && job->placement->topology != Topology::Mesh;
}

} // namespace

PodView::PodView(Selection* selection, QWidget* parent)
    : StageView(selection, parent), m_viewing(std::make_unique<PodViewing>()) {}

PodView::~PodView() = default;

const SceneOptions& PodView::options() const {
    return m_viewing->options;
}

void PodView::setOptions(const SceneOptions& options) {
    if (options == m_viewing->options) return;
    const Level before = std::exchange(m_viewing->options, options).level;
    refocus();
    // The cubes stay turned as they are, but the whole sheet comes back into view.
    if (options.level != before && !subject().empty()) StageView::approach(std::nullopt);
}

void PodView::subjectChanged() {
    followMoves();
    followSwaps();
    if (!subject().empty()) followSelection();
    refocus();
}

void PodView::followSwaps() {
    const SnapshotPtr before = std::exchange(m_before, subject().sharedSnapshot());
    if (before == m_before) return;
    std::vector<CubeSwap>& swaps = m_viewing->swaps;
    const std::vector<CubeSwap> known =
        std::exchange(swaps, m_before ? cubeSwapsAt(*m_before) : std::vector<CubeSwap>());
    if (!swaps.empty() && !known.empty() && swaps.front() == known.front()) return;
    const bool fresh = before && !swaps.empty() && std::ranges::count(known, swaps.front()) == 0;
    m_viewing->swapped = 0;
    m_swapGlide.start(fresh && isVisible() ? Flights::kMilliseconds : 0, [this](double share) {
        m_viewing->swapped = share;
        invalidate();
    });
}

void PodView::followSelection() {
    const PodMachine& machine = *podOf(subject().machine());
    const auto part = subject().selectedPart();
    const RunningJob* job = subject().selectedJob();
    const bool changed = m_job != selection().job() || m_part != selection().part();
    m_job = selection().job();
    m_part = selection().part();
    const auto link = part ? machine.linkOf(*part) : std::nullopt;
    const auto ocs = part ? machine.switchOf(*part) : std::nullopt;
    if (ocs || link) m_ocs = ocs ? *ocs : link->ocs;
    if (changed && part && !ocs) m_cube = link ? link->cube : pod::cubeOf(*part);
    if (changed && !part && job) m_cube = job->placement->parts.words().front().index;

    const Level level = options().level;
    const Level led = m_yields ? Level::Jobs : m_lead;
    // A port of the switch that is shown is only looked at.
    if (!link || level != Level::Line)
        m_lead = ocs ? Level::Line : runsAsTorus(job) ? Level::Job : Level::Jobs;
    m_yields = m_lead == Level::Job && (marksNeedRacks(subject().marks()) || subject().hasHeat() ||
                                        options().freeSpace || !isSelecting());
    const Level leads = m_yields ? Level::Jobs : m_lead;
    if (isPickingUnits() || (changed && !m_job && !m_part)) {
        if (level >= Level::Job) goToLevel(Level::Jobs);
    } else if ((changed || leads != led) &&
               (level == Level::Jobs || level == led || (changed && ocs))) {
        // One job's level also has a picture of a small slice.
        if (!(level == Level::Job && job && m_lead == Level::Jobs)) goToLevel(leads);
    }
}

PodFocus PodView::wantedFocus() const {
    using enum PodFocus::Shows;
    const PodMachine& machine = *podOf(subject().machine());
    const auto part = subject().selectedPart();
    const Level level = options().level;
    if (level == Level::Line || (level == Level::Unit && part && machine.switchOf(*part)))
        return {.shows = Switch, .ocs = m_ocs};
    if (level == Level::Unit)
        return {.shows = Cube, .cube = std::min(m_cube, machine.cubeCount() - 1)};
    if (level != Level::Job) return {.shows = level == Level::Layers ? Layers : Racks};

    const std::vector<RunningJob>& running = subject().snapshot().running;
    const RunningJob* job = subject().selectedJob();
    if (!selection().job() && !running.empty())
        job = &*std::ranges::max_element(
            running, {}, [](const RunningJob& each) { return each.placement->unitCount; });
    if (!job || job->placement->box[0] == 0) return {};
    if (!runsAsTorus(job))
        return {.shows = Cube, .cube = job->placement->parts.words().front().index};
    PodFocus focus{Torus, job->job, pod::Slice::of(*job->placement)};
    const auto swap = std::ranges::find(m_viewing->swaps, job->job, &CubeSwap::job);
    if (swap != m_viewing->swaps.end()) focus.swap = *swap;
    return focus;
}

void PodView::refocus() {
    constexpr int kGatheringMs = 1100;
    invalidate();
    if (subject().empty()) {
        unitGlide().stop();
        *m_viewing = {.options = options()};
        m_cubeCount = 0;
        return;
    }
    PodFocus wanted = wantedFocus();
    const bool moves = !wanted.standsLike(m_viewing->focus);
    const int cubes = podOf(subject().machine())->cubeCount();
    // The cubes of another pod have nowhere to come from.
    const bool samePod = std::exchange(m_cubeCount, cubes) == cubes;
    if (moves && samePod) m_viewing->origin = podLayoutOf(viewing(), cubes);
    m_viewing->focus = std::move(wanted);
    if (!moves && samePod) return;
    m_viewing->arrival = 0;
    unitGlide().start(isVisible() && samePod ? kGatheringMs : 0, [this](double share) {
        m_viewing->arrival = share;
        invalidate();
    });
}

void PodView::goToLevel(Level level) {
    if (level == options().level) return;
    SceneOptions wanted = options();
    wanted.showLevel(level);
    setOptions(wanted);
    emit levelChanged(level);
}

void PodView::approach(std::optional<PartId> part) {
    if (subject().empty() || (part && !subject().has(*part))) return;
    const Level now = options().level;
    Level next = Level::Jobs;
    if (part && !subject().machine().isUnit(*part))
        next = Level::Line;
    else if (part)
        next =
            now < Level::Job && runsAsTorus(subject().holderOf(*part)) ? Level::Job : Level::Unit;
    if (next == now) return StageView::approach(std::nullopt);
    if (part) selectPart(*part);
    goToLevel(next);
}

void PodView::bringIntoSight(PartId unit) {
    if (std::exchange(m_cube, pod::cubeOf(unit)) != m_cube) refocus();
}

/// Layers are seen only from above, so a drag moves them.
void PodView::orbit(QPointF step) {
    moveCamera(options().level == Level::Layers ? framing().panned(cameraPose(), step)
                                                : framing().orbited(cameraPose(), step));
}

void PodView::mousePressEvent(QMouseEvent* event) {
    m_levelAtPress = options().level;
    StageView::mousePressEvent(event);
}

void PodView::mouseReleaseEvent(QMouseEvent* event) {
    const bool onHead = canDraw() && isSelecting() && !isDragging() &&
                        event->button() == Qt::LeftButton &&
                        scene().headBox.contains(event->position());
    StageView::mouseReleaseEvent(event);
    if (onHead && !subject().empty()) selection().select(subject().snapshot().head);
}

/// The first click may already have gone one level nearer.
void PodView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (options().level == m_levelAtPress || !isSelecting())
        StageView::mouseDoubleClickEvent(event);
}

std::optional<PartId> PodView::partAt(QPointF point) const {
    return canDraw() ? podPartAt(scene(), point, isPickingUnits()) : std::nullopt;
}

QPoint PodView::screenPositionOf(PartId part) const {
    const auto pixel = canDraw() && subject().has(part)
                           ? pixelOfPodPart(scene(), part, isPickingUnits())
                           : std::nullopt;
    return pixel ? pixel->toPoint() : QPoint(-1, -1);
}

QStringList PodView::words() const {
    if (subject().empty()) return {};
    QStringList all(scene().heading);
    for (const PodNote& note : scene().notes)
        if (!note.box.isEmpty()) all += note.title + '\n' + note.text;
    for (const FlightPath& arrow : scene().arrows)
        all += arrow.caption;
    for (const PodLabel& label : scene().labels)
        all += label.text;
    for (const LegendRow& row : scene().legend)
        all += row.text;
    return all;
}

QString PodView::hoverDetail(PartId part) const {
    return podHoverDetail(subject().snapshot(), part);
}

PodViewing PodView::viewing() const {
    PodViewing now = *m_viewing;
    now.pose = cameraPose();
    now.viewport = size();
    now.font = font();
    return now;
}

const PodScene& PodView::scene() const {
    if (!m_scene || m_scene->viewing.viewport != size()) {
        m_scene = std::make_unique<PodScene>(subject(), viewing());
        buildPodScene(*m_scene);
    }
    return *m_scene;
}

void PodView::forgetScene() {
    m_scene.reset();
}

Shot PodView::shot() const {
    return {scene().layers, size(), 2.0 * (width() + height()), false};
}

Framing PodView::framing() const {
    return podFraming(size());
}

CameraPose PodView::closeUpOf(PartId unit) const {
    const CubeStand& stand = scene().layout.cubes[pod::cubeOf(unit)];
    CameraPose pose = cameraPose();
    pose.zoom = std::clamp(height() / (stand.chip * 12), 1.0, 7.0);
    pose.target = {2 * stand.at.x() / width() - 1, 0, 1 - 2 * stand.at.y() / height()};
    return pose;
}

void PodView::paintLabels(QPainter& painter) const {
    paintPodAnnotations(painter, scene());
    const bool moved = cameraPose().zoom != 1 || cameraPose().target != Vec3();
    if (options().legend) paintLegend(painter, rect(), scene().legend, moved);
}

void PodView::paintHovered(QPainter& painter, PartId part) const {
    paintPodHover(painter, scene(), part, isHoveredPartDoomed());
}

} // namespace toroscope
