#include "ui/shell/window/what_if_menu.h"

#include "core/analysis/explain/job_life.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/submit_dialog.h"
#include "ui/shell/window/failure_tools.h"
#include "ui/shell/window/hand_placer.h"
#include "ui/shell/window/machine_area.h"
#include "ui/views/picture/part_view.h"
#include "ui/widgets/actions.h"

namespace toroscope {

WhatIfMenu::WhatIfMenu(Workspace* workspace, QMenu* menu, MachineArea* area, QWidget* window)
    : QObject(window), m_workspace(workspace), m_area(area), m_window(window),
      m_undo(addCommand(menu, "undo", "Undo", QKeySequence::Undo,
                        [workspace] { workspace->session.undo(); })),
      m_redo(addCommand(menu, "redo", "Redo", {"Ctrl+Shift+Z"},
                        [workspace] { workspace->session.redo(); })) {
    menu->addSeparator();
    addJobCommands(menu);
    menu->addSeparator();
    m_failureTools = new FailureTools(workspace, menu, area);
    menu->addSeparator();
    addCommand(menu, "escape", "Put down the tool, or select nothing", {"Esc"}, [this] {
        if (m_area->handPlacer().isActive()) {
            m_area->handPlacer().end();
        } else if (!m_failureTools->putDown()) {
            m_workspace->selection.clear();
        }
    });
    connect(&workspace->run, &RunModel::glanceDue, this, &WhatIfMenu::refresh);
    connect(&workspace->selection, &Selection::changed, this, &WhatIfMenu::refresh);
    connect(&area->handPlacer(), &HandPlacer::activeChanged, this, &WhatIfMenu::refresh);
    refresh();
}

void WhatIfMenu::addJobCommands(QMenu* menu) {
    Workspace* const workspace = m_workspace;
    addCommand(menu, "submit", "Submit a job…", {"Ctrl+J"}, [this] { askForJob(); });
    m_place = addCommand(menu, "place selected", "Place the selected job by hand", {"P"},
                         [=] { emit workspace->handPlacementWanted(*workspace->selection.job()); });
    m_kill = addCommand(menu, "kill selected", "Kill the selected job", {"K"},
                        [=] { workspace->interventions.killJob(*workspace->selection.job()); });
    addCommand(
        menu, "defragment now", "Defragment now", {"D"},
        [=] { workspace->interventions.defragment(); },
        "Move running jobs to make room, in a branch of its own");
}

void WhatIfMenu::askForJob() {
    if (!m_workspace->run.shown()) return;
    m_workspace->run.send(command::Pause{});
    auto* dialog = new SubmitDialog(*m_workspace->run.shown(),
                                    m_workspace->interventions.freshJobId(), m_window);
    connect(dialog, &SubmitDialog::submitted, this, [this](const HandJob& job, bool byHand) {
        if (byHand) {
            m_area->handPlacer().begin(job);
        } else {
            m_workspace->interventions.submitJob(job);
        }
    });
    connect(&m_workspace->run, &RunModel::glanceDue, dialog,
            [this, dialog] { dialog->follow(*m_workspace->run.shown()); });
    dialog->open();
}

void WhatIfMenu::refresh() {
    const auto retitle = [](QAction* action, const QString& verb, const QString& what) {
        action->setEnabled(!what.isEmpty());
        action->setText(what.isEmpty() ? verb : verb + ": " + menuText(what));
    };
    retitle(m_undo, "Undo", m_workspace->session.undoText());
    retitle(m_redo, "Redo", m_workspace->session.redoText());

    const SnapshotPtr& shown = m_workspace->run.shown();
    const auto job = m_workspace->selection.job();
    const auto state =
        job ? JobLife(shown->history, *job, shown->step).state : JobLife::State::NotSubmitted;
    m_place->setEnabled(state == JobLife::State::Waiting);
    m_kill->setEnabled(state == JobLife::State::Waiting || state == JobLife::State::Running);
    for (PartView* view : m_area->partViews())
        view->setClickSelects(!m_area->handPlacer().isActive());
}

} // namespace toroscope
