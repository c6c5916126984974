#include "ui/views/pane/run_pane.h"

#include "ui/views/grid/grid_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/machine/weave.h"
#include "ui/widgets/layouts.h"

#include <QLabel>

namespace toroscope {

RunPane::RunPane(Selection* selection, const QString& prefix, QWidget* parent)
    : QWidget(parent), m_title(new QLabel), m_machineView(new MachineView(selection)),
      m_gridView(new GridView(selection)) {
    setObjectName(prefix + "pane");
    m_title->setObjectName(prefix + "title");
    m_title->setTextFormat(Qt::PlainText);
    m_title->setAlignment(Qt::AlignCenter);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QFont bold = m_title->font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_machineView->setObjectName(prefix + "scene");
    m_gridView->setObjectName(prefix + "grid scene");

    columnLayout({m_title, {m_machineView, 1}, {m_gridView, 1}},
                 {.owner = this, .margins = kNoMargins, .spacing = 1});
    for (StageView* each : std::array<StageView*, 2>{m_machineView, m_gridView}) {
        connect(each, &StageView::cameraMoved, this, [this, each] {
            if (each == &view()) emit cameraMoved();
        });
    }
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_title->hide();
    m_gridView->hide();
}

StageView& RunPane::view() const {
    if (m_showsGrid) return *m_gridView;
    return *m_machineView;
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
    m_machineView->setOptions(options);
    m_gridView->setOptions(options);
}

void RunPane::chooseView() {
    const Machine* machine = m_snapshot ? &m_snapshot->machine() : nullptr;
    if (machine && (machine->grid() && !(m_unfolds && Weave::ofMachine(*machine))) != m_showsGrid) {
        StageView& before = view();
        m_showsGrid = !m_showsGrid;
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
    const bool alike = m_showsGrid == other.m_showsGrid &&
                       (!m_showsGrid || m_gridView->projection() == other.m_gridView->projection());
    CameraPose pose = alike ? lead : view().cameraPose();
    pose.azimuth = lead.azimuth;
    pose.elevation = lead.elevation;
    view().setCameraPose(pose);
    if (alike && m_showsGrid) m_gridView->follow(*other.m_gridView);
}

} // namespace toroscope
