#include "ui/shell/window/machine_area.h"

#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/shell/window/context_menus.h"
#include "ui/shell/window/hand_placer.h"
#include "ui/shell/window/view_bar.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/grid/grid_bar.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/grid/link_loads.h"
#include "ui/views/line/line_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/pod/pod_view.h"
#include "ui/widgets/actions.h"

#include <QGridLayout>
#include <QScopedValueRollback>
#include <QTabBar>
#include <QTabWidget>

namespace toroscope {

MachineArea::MachineArea(Workspace* workspace, QMenu* viewMenu, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_otherSelection(new Selection(this)),
      m_bar(new ViewBar(viewMenu)), m_gridBar(new GridBar(viewMenu)),
      m_placer(new HandPlacer(workspace)), m_pane(new RunPane(&workspace->selection, "")),
      m_otherPane(new RunPane(m_otherSelection, "other ")), m_lower(new QTabWidget),
      m_line(new LineView(&workspace->selection)), m_gantt(new GanttView(&workspace->selection)) {
    setObjectName("machine area");
    m_lower->setObjectName("lower tabs");
    m_lower->setTabPosition(QTabWidget::West);
    m_lower->setDocumentMode(true);
    m_lower->addTab(m_line, "Line");
    m_lower->addTab(m_gantt, "Gantt");
    connect(m_lower, &QTabWidget::currentChanged, this, &MachineArea::needsChanged);
    layOutScenes();

    viewMenu->addSeparator();
    addCommand(
        viewMenu, "aim", "Aim with the keys", {"A"}, [this] { m_pane->view().startAiming(); },
        "Point at a part with the arrow keys, and click it with Space");
    addCommand(viewMenu, "line or gantt", "Line view or Gantt chart", {"G"}, [this] {
        if (m_onlyForLooking) return;
        if (m_lower->isTabVisible(0)) m_lower->setCurrentIndex(1 - m_lower->currentIndex());
        if (m_ganttShown->isVisible()) m_ganttShown->toggle();
    });
    m_ganttShown = addSwitch(
        viewMenu, "gantt shown", "Gantt chart", {}, [this] { emit needsChanged(); },
        "Show the Gantt chart beside the machine (G)");
    m_ganttShown->setIconText("Gantt");
    m_ganttShown->setChecked(true);
    m_ganttShown->setVisible(false);
    m_bar->addActions({m_gridBar->linkLoadSwitch(), m_ganttShown});
    m_both = addSwitch(
        viewMenu, "both machines", "Both runs side by side", {"M"}, [this] { suitRun(); },
        "Draw the run that this one is compared with too");
    m_bar->addAction(m_both);
    m_both->setIconText("Side by side");
    m_both->setVisible(false);
    connectViews();
    connectBars();
}

void MachineArea::layOutScenes() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    grid->addWidget(m_bar, 0, 0, 1, 2);
    grid->addWidget(m_gridBar, 1, 0, 1, 2);
    grid->addWidget(m_placer, 2, 0, 1, 2);
    grid->addWidget(m_otherPane, 3, 0);
    grid->addWidget(m_pane, 3, 1);
    grid->setRowStretch(3, 1);
    m_otherPane->hide();
}

std::vector<PartView*> MachineArea::partViews() const {
    const std::vector<StageView*> stages = m_pane->views();
    std::vector<PartView*> views(stages.begin(), stages.end());
    views.push_back(m_line);
    return views;
}

void MachineArea::setOnlyForLooking(bool only) {
    m_onlyForLooking = only;
    m_lower->tabBar()->setEnabled(!only);
    m_gantt->setPlanChoosable(!only);
}

void MachineArea::settle() {
    m_line->settle();
    for (const RunPane* pane : {m_pane, m_otherPane})
        if (pane->isVisible()) pane->view().settle();
}

void MachineArea::connectViews() {
    Workspace* const workspace = m_workspace;
    connect(&workspace->session, &Session::changed, this, &MachineArea::suitRun);
    connect(workspace, &Workspace::bothMachinesWanted, this, [this] { m_both->setChecked(true); });
    connect(&workspace->run, &RunModel::frameChanged, this, &MachineArea::showFrame);
    connect(&workspace->overlay, &Overlay::backdropChanged, this, &MachineArea::showFrame);
    for (Selection* each : {&workspace->selection, m_otherSelection})
        connect(each, &Selection::changed, this, [this, each] { mirrorSelection(*each); });
    connect(m_gantt, &GanttView::timeClicked, this, [this](Time time) {
        if (!m_onlyForLooking) m_workspace->run.send(command::SeekTime{time});
    });
    connect(&workspace->overlay, &Overlay::changed, m_gantt,
            [this] { m_gantt->setMarks(m_workspace->overlay.marks()); });
    for (PartView* view : partViews()) {
        connect(&workspace->overlay, &Overlay::changed, view,
                [=] { view->setMarks(workspace->overlay.marks()); });
        connect(view, &PartView::partClicked, m_placer, &HandPlacer::pick);
        m_placer->placeOnEnterIn(view);
        connect(view, &PartView::contextMenuWanted, this,
                [this](std::optional<PartId> part, QPoint global) {
                    if (m_onlyForLooking) return;
                    const RunningJob* holder =
                        part ? m_workspace->run.shown()->holderOf(*part) : nullptr;
                    showContextMenu(m_workspace,
                                    holder != nullptr ? std::optional(holder->job) : std::nullopt,
                                    part, global, this);
                });
    }
}

void MachineArea::connectBars() {
    for (RunPane* pane : {m_pane, m_otherPane}) {
        connect(m_bar, &ViewBar::presetWanted, pane,
                [pane](CameraPreset preset) { pane->view().showPreset(preset); });
        connect(m_bar, &ViewBar::optionsChanged, pane,
                [this, pane] { pane->setOptions(m_bar->options()); });
        connect(&pane->machineView(), &MachineView::levelChanged, m_bar, &ViewBar::setLevel);
        for (StageView* view : pane->views())
            if (const auto* pod = qobject_cast<PodView*>(view))
                connect(pod, &PodView::levelChanged, m_bar, &ViewBar::setLevel);

        RunPane* other = pane == m_pane ? m_otherPane : m_pane;
        connect(pane, &RunPane::cameraMoved, other, [=] {
            if (pane->isVisible()) other->follow(*pane);
        });
    }
    connect(m_bar, &ViewBar::optionsChanged, m_line,
            [this] { m_line->setRingOrder(m_bar->options().ringOrder); });
    connect(m_gridBar, &GridBar::optionsChanged, m_bar, [this] {
        m_bar->suitProjection(m_gridBar->options().projection);
        passGridOptions();
    });
}

void MachineArea::passGridOptions() {
    const Frame& frame = m_workspace->run.frame();
    GridOptions options = m_gridBar->options();
    if (options.linkLoad && m_both->isChecked() && frame.other && frame.other->traffic &&
        frame.shown->traffic)
        options.leastLoadScale = roundedUpForScale(
            std::max(busiestLoad(*frame.shown->traffic), busiestLoad(*frame.other->traffic)));
    for (const RunPane* pane : {m_pane, m_otherPane})
        pane->gridView().setGridOptions(options);
}

void MachineArea::suitRun() {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown) return;
    const Study& study = m_workspace->session.study();
    m_lower->setTabVisible(0, viewOf(frame.shown->machine()).showsLines);
    m_both->setVisible(study.beside.has_value());

    const bool both = study.beside && m_both->isChecked();
    const QString title = (both ? "B: " : "Branch: ") + qText(study.branches[study.shown].name);
    m_pane->setTitle(study.beside || study.shown > 0 ? title : QString());
    m_otherPane->setTitle(both ? "A: " + qText(study.branches[*study.beside].name) : QString());
    m_otherPane->setVisible(both);
    auto* grid = static_cast<QGridLayout*>(layout());
    grid->setColumnStretch(0, both ? 1 : 0);
    grid->setColumnStretch(1, 1);
    showFrame();
    suitBars(*frame.shown, both ? frame.other.get() : nullptr);
    mirrorSelection(m_workspace->selection);
}

void MachineArea::suitBars(const Snapshot& shown, const Snapshot* other) {
    // Of two grids, the controls are for the one with more to project.
    Dims sides;
    bool communicates = false;
    std::vector<const Machine*> machines;
    for (const Snapshot* run : {&shown, other}) {
        if (!run) continue;
        machines.push_back(&run->machine());
        if (!viewOf(run->machine()).showsProjections) continue;
        if (run->machine().dims().size() > sides.size()) sides = run->machine().dims();
        communicates |= run->setup->communication.pattern != Pattern::None;
    }
    m_bar->suit(machines);
    m_gridBar->suit(sides, communicates);

    // A large grid needs all the room there is.
    constexpr int kMostNodesAboveGantt = 4096;
    const bool projected = viewOf(shown.machine()).showsProjections;
    const bool large = projected && shown.machine().unitCount() > kMostNodesAboveGantt;
    m_ganttShown->setVisible(projected);
    if (std::exchange(m_largeGrid, large) != large) m_ganttShown->setChecked(!large);
    emit needsChanged();
}

bool MachineArea::wantsLowerTabs() const {
    return m_ganttShown->isChecked() || !m_ganttShown->isVisible();
}

void MachineArea::showFrame() {
    const Frame& frame = m_workspace->run.frame();
    const SnapshotPtr& backdrop = m_workspace->overlay.backdrop();
    m_pane->setSnapshot(backdrop && backdrop->setup == frame.shown->setup ? backdrop : frame.shown);
    m_line->setSnapshot(frame.shown && viewOf(frame.shown->machine()).showsLines ? frame.shown
                                                                                 : nullptr);
    m_otherPane->setSnapshot(m_both->isChecked() ? frame.other : nullptr);
    passGridOptions();
    m_gantt->setSnapshots(frame.shown, frame.other);
}

// With the far end of a route, where the two machines have the same nodes.
void MachineArea::mirrorSelection(const Selection& from) {
    const Frame& frame = m_workspace->run.frame();
    if (m_mirroring || !frame.other) return;
    const QScopedValueRollback echo(m_mirroring, true);
    const bool fromOther = &from == m_otherSelection;
    Selection& to = fromOther ? m_workspace->selection : *m_otherSelection;
    const Snapshot& toRun = fromOther ? *frame.shown : *frame.other;
    copySelection(from, fromOther ? *frame.other : *frame.shown, to, toRun);
    if (to.part() && toRun.machine().sharesLinks()) to.setSecondNode(from.secondNode());
}

} // namespace toroscope
