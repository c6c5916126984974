#include "ui/window/machine_area.h"

#include "ui/charts/gantt_view.h"
#include "ui/line/line_view.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/scene/machine_view.h"
#include "ui/window/actions.h"
#include "ui/window/context_menus.h"
#include "ui/window/hand_placer.h"
#include "ui/window/view_bar.h"

#include <QGridLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTabWidget>

namespace toroscope {
namespace {

QLabel* runTitle(const QString& name) {
    auto* title = new QLabel;
    title->setObjectName(name);
    title->setTextFormat(Qt::PlainText);
    title->setAlignment(Qt::AlignCenter);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QFont bold = title->font();
    bold.setBold(true);
    title->setFont(bold);
    title->hide();
    return title;
}

} // namespace

MachineArea::MachineArea(Workspace* workspace, QMenu* viewMenu, QWidget* parent)
    : QSplitter(Qt::Vertical, parent), m_workspace(workspace),
      m_otherSelection(new Selection(this)), m_bar(new ViewBar(viewMenu)),
      m_placer(new HandPlacer(workspace)), m_scene(new MachineView(&workspace->selection)),
      m_otherScene(new MachineView(m_otherSelection)), m_title(runTitle("title")),
      m_otherTitle(runTitle("other title")), m_lower(new QTabWidget),
      m_line(new LineView(&workspace->selection)), m_gantt(new GanttView(&workspace->selection)) {
    setObjectName("machine area");
    m_scene->setObjectName("scene");
    m_otherScene->setObjectName("other scene");
    m_lower->setObjectName("lower tabs");
    m_lower->setTabPosition(QTabWidget::West);
    m_lower->setDocumentMode(true);
    m_lower->addTab(m_line, "Line");
    m_lower->addTab(m_gantt, "Gantt");
    addWidget(makeScenes());
    addWidget(m_lower);
    setChildrenCollapsible(false);
    setStretchFactor(0, 3);
    setStretchFactor(1, 1);
    setSizes({380, 150});

    viewMenu->addSeparator();
    addCommand(viewMenu, "line or gantt", "Line view or Gantt chart", {"G"}, [this] {
        if (m_lower->isTabVisible(0)) m_lower->setCurrentIndex(1 - m_lower->currentIndex());
    });
    m_both = addSwitch(
        viewMenu, "both machines", "Both runs side by side", {"M"}, [this] { suitRun(); },
        "Draw the run that this one is compared with too");
    m_bar->addAction(m_both);
    m_both->setIconText("Side by side");
    m_both->setVisible(false);
    connectViews();
    linkCameras();
}

QWidget* MachineArea::makeScenes() {
    auto* scenes = new QWidget;
    auto* grid = new QGridLayout(scenes);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    grid->addWidget(m_bar, 0, 0, 1, 2);
    grid->addWidget(m_placer, 1, 0, 1, 2);
    grid->addWidget(m_otherTitle, 2, 0);
    grid->addWidget(m_title, 2, 1);
    grid->addWidget(m_otherScene, 3, 0);
    grid->addWidget(m_scene, 3, 1);
    grid->setRowStretch(3, 1);
    for (MachineView* view : {m_scene, m_otherScene})
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_otherScene->hide();
    return scenes;
}

std::vector<PartView*> MachineArea::partViews() const {
    return {m_scene, m_line};
}

void MachineArea::settle() {
    m_line->settle();
    for (MachineView* view : {m_scene, m_otherScene})
        if (view->isVisible()) view->settle();
}

void MachineArea::connectViews() {
    Workspace* const workspace = m_workspace;
    connect(&workspace->session, &Session::changed, this, &MachineArea::suitRun);
    connect(&workspace->session, &Session::opened, this, [this] {
        m_both->setChecked(m_workspace->session.study().beside.has_value());
        m_scene->resetCamera();
    });
    connect(workspace, &Workspace::bothMachinesWanted, this, [this] { m_both->setChecked(true); });
    connect(&workspace->run, &RunModel::frameChanged, this, &MachineArea::showFrame);
    connect(&workspace->selection, &Selection::changed, this, &MachineArea::mirrorSelection);
    connect(m_otherSelection, &Selection::changed, this, &MachineArea::adoptOtherSelection);
    connect(m_gantt, &GanttView::timeClicked, this,
            [workspace](Time time) { workspace->run.send(command::SeekTime{time}); });
    connect(m_bar, &ViewBar::presetWanted, m_scene, &MachineView::showPreset);
    connect(m_bar, &ViewBar::optionsChanged, this, [this] {
        m_scene->setOptions(m_bar->options());
        m_otherScene->setOptions(m_bar->options());
        m_line->setRingOrder(m_bar->options().ringOrder);
    });
    for (PartView* view : partViews()) {
        connect(&workspace->overlay, &Overlay::changed, view,
                [=] { view->setMarks(workspace->overlay.marks()); });
        connect(view, &PartView::partClicked, m_placer, &HandPlacer::pick);
        connect(view, &PartView::contextMenuWanted, this,
                [this](std::optional<PartId> part, QPoint global) {
                    const RunningJob* holder =
                        part ? m_workspace->run.shown()->holderOf(*part) : nullptr;
                    showContextMenu(m_workspace,
                                    holder != nullptr ? std::optional(holder->job) : std::nullopt,
                                    part, global, this);
                });
    }
}

void MachineArea::linkCameras() {
    connect(m_scene, &MachineView::cameraMoved, this,
            [this] { m_otherScene->setCameraPose(m_scene->cameraPose()); });
    connect(m_otherScene, &MachineView::cameraMoved, this,
            [this] { m_scene->setCameraPose(m_otherScene->cameraPose()); });
}

void MachineArea::suitRun() {
    const Frame& frame = m_workspace->run.frame();
    if (!frame.shown) return;
    const Study& study = m_workspace->session.study();
    m_bar->suit(frame.shown->machine());
    m_lower->setTabVisible(0, frame.shown->machine().isSwitched());
    m_both->setVisible(study.beside.has_value());

    const bool both = study.beside && m_both->isChecked();
    m_title->setText((both ? "B: " : "Branch: ") + qText(study.branches[study.shown].name));
    if (both) m_otherTitle->setText("A: " + qText(study.branches[*study.beside].name));
    m_title->setVisible(study.branches.size() > 1);
    m_otherTitle->setVisible(both);
    m_otherScene->setVisible(both);
    auto* grid = static_cast<QGridLayout*>(m_scene->parentWidget()->layout());
    grid->setColumnStretch(0, both ? 1 : 0);
    grid->setColumnStretch(1, 1);
    showFrame();
    mirrorSelection();
}

void MachineArea::showFrame() {
    const Frame& frame = m_workspace->run.frame();
    for (PartView* view : partViews())
        view->setSnapshot(frame.shown);
    m_otherScene->setSnapshot(m_both->isChecked() ? frame.other : nullptr);
    m_gantt->setSnapshots(frame.shown, frame.other);
}

void MachineArea::mirrorSelection() {
    const Frame& frame = m_workspace->run.frame();
    if (m_mirroring || !frame.other) return;
    const QScopedValueRollback echo(m_mirroring, true);
    copySelection(m_workspace->selection, *frame.shown, *m_otherSelection, *frame.other);
}

void MachineArea::adoptOtherSelection() {
    const Frame& frame = m_workspace->run.frame();
    if (m_mirroring || !frame.other) return;
    const QScopedValueRollback echo(m_mirroring, true);
    copySelection(*m_otherSelection, *frame.other, m_workspace->selection, *frame.shown);
}

} // namespace toroscope
