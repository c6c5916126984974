#include "ui/views/pane/run_pane.h"

#include "ui/views/grid/grid_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/machine/weave.h"
#include "ui/views/pane/kind_views.h"
#include "ui/widgets/layouts.h"

#include <QLabel>

namespace toroscope {

RunPane::RunPane(Selection* selection, const QString& prefix, QWidget* parent)
    : QWidget(parent), m_title(new QLabel), m_stage(&kMachineStage) {
    setObjectName(prefix + "pane");
    m_title->setObjectName(prefix + "title");
    m_title->setTextFormat(Qt::PlainText);
    m_title->setAlignment(Qt::AlignCenter);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QFont bold = m_title->font();
    bold.setBold(true);
    m_title->setFont(bold);
    auto* column = columnLayout({m_title}, {.owner = this, .margins = kNoMargins, .spacing = 1});
    const auto addView = [&](const StageEntry* stage) {
        if (m_views.contains(stage)) return;
        StageView* each = m_views[stage] = stage->make(selection);
        each->setObjectName(prefix + stage->name);
        column->addWidget(each, 1);
        if (stage != m_stage) each->hide();
        connect(each, &StageView::cameraMoved, this, [this, each] {
            if (each == &view()) emit cameraMoved();
        });
    };
    addView(m_stage);
    for (const KindView& row : kindViews())
        addView(row.stage);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_title->hide();
}

MachineView& RunPane::machineView() const {
    return static_cast<MachineView&>(*m_views.at(&kMachineStage));
}

GridView& RunPane::gridView() const {
    return static_cast<GridView&>(*m_views.at(&kGridStage));
}

std::vector<StageView*> RunPane::views() const {
    std::vector<StageView*> all;
    all.reserve(m_views.size());
    for (const auto& [stage, each] : m_views)
        all.push_back(each);
    return all;
}

void RunPane::setTitle(const QString& text) {
    m_title->setText(text);
    m_title->setVisible(!text.isEmpty());
}

void RunPane::setSnapshot(const SnapshotPtr& snapshot) {
    m_snapshot = snapshot;
    chooseView();
}

void RunPane::setOptions(const SceneOptions& options) {
    m_unfolds = options.unfold != Unfold::No;
    chooseView();
    for (StageView* each : views())
        each->setOptions(options);
}

void RunPane::chooseView() {
    const StageEntry* wanted = m_stage;
    if (m_snapshot) {
        const Machine& machine = m_snapshot->machine();
        wanted = m_unfolds && Weave::ofMachine(machine) ? &kMachineStage : viewOf(machine).stage;
    }
    if (wanted != m_stage) {
        StageView& before = view();
        m_stage = wanted;
        view().show();
        // Or the focus would pass to some text box, which would swallow the keys.
        if (window()->focusWidget() == &before) view().setFocus();
        before.hide();
        before.setSnapshot(nullptr);
    }
    view().setSnapshot(m_snapshot);
}

void RunPane::follow(const RunPane& other) {
    const CameraPose& lead = other.view().cameraPose();
    const bool onGrid = m_stage == &kGridStage;
    const bool alike = m_stage == other.m_stage &&
                       (!onGrid || gridView().projection() == other.gridView().projection());
    CameraPose pose = alike ? lead : view().cameraPose();
    pose.azimuth = lead.azimuth;
    pose.elevation = lead.elevation;
    view().setCameraPose(pose);
    if (alike && onGrid) gridView().follow(other.gridView());
}

} // namespace toroscope
