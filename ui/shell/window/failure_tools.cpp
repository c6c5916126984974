#include "ui/shell/window/failure_tools.h"

#include "ui/features/line_design/line_designer.h"
#include "ui/features/line_design/line_weakness_dialog.h"
#include "ui/features/line_design/link_ranker.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/shell/window/hand_placer.h"
#include "ui/shell/window/machine_area.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/picture/part_view.h"
#include "ui/widgets/actions.h"

namespace toroscope {

FailureTools::FailureTools(Workspace* workspace, QMenu* menu, MachineArea* area)
    : QObject(area), m_workspace(workspace), m_area(area), m_mapper(new Background(this)),
      m_toggle(addCommand(
          menu, "fail selected", "Fail or repair the selected part", {"F"},
          [workspace] { workspace->interventions.toggle(*workspace->selection.part()); })),
      m_breakTool(addSwitch(
          menu, "break tool", "Break by clicking", {"B"},
          [this](bool on) {
              if (on) m_area->handPlacer().end();
              refresh();
          },
          "Point at a part to see what losing it would do, and click to fail or repair it")),
      m_weakSpots(addSwitch(
          menu, "weak spots", "Weak spots", {"W"}, [this] { refresh(); },
          "Colour every part by what losing it now would do")),
      m_whenever(addCommand(
          menu, "whenever", "Whenever it happens", {},
          [workspace] { emit workspace->wheneverWanted(); },
          "What an outage costs at whatever moment it comes, and which parts matter most")),
      m_weakness(addCommand(
          menu, "line weakness", "Fewest failures…", {},
          [this] {
              auto* dialog = new LineWeaknessDialog(m_workspace->run.shown()->machine(), m_area);
              dialog->setAttribute(Qt::WA_DeleteOnClose);
              dialog->open();
          },
          "How few failed links leave a line unable to host a mesh or a torus")),
      m_designer(addCommand(
          menu, "design line", "Design a line…", {}, [this] { designLine(); },
          "Cable a line yourself, and run the same jobs on it")) {
    for (PartView* view : area->partViews()) {
        connect(view, &PartView::partClicked, this, [this](PartId part) {
            if (m_breakTool->isChecked()) m_workspace->interventions.toggle(part);
        });
    }
    connect(&area->handPlacer(), &HandPlacer::activeChanged, this, [this] {
        if (m_area->handPlacer().isActive()) putDown();
    });
    // Parts are numbered afresh on another machine.
    connect(&workspace->run, &RunModel::replaced, this, [this](const SnapshotPtr& before) {
        if (before && before->machine() == m_workspace->run.shown()->machine()) return;
        m_mapper->cancel();
        showHeat(nullptr);
    });
    connect(&workspace->overlay, &Overlay::costsChanged, this, [this] { showHeat(m_weakMap); });
    connect(&workspace->session, &Session::opened, this, &FailureTools::putDown);
    connect(&workspace->run, &RunModel::glanceDue, this, &FailureTools::refresh);
    connect(&workspace->selection, &Selection::changed, this, &FailureTools::refresh);
    refresh();
}

bool FailureTools::putDown() {
    const bool inHand = m_breakTool->isChecked();
    m_breakTool->setChecked(false);
    return inHand;
}

void FailureTools::refresh() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    const auto part = m_workspace->selection.part();
    m_toggle->setEnabled(part && shown->machine().canFail(*part));
    const bool hasLines =
        shown && viewOf(shown->machine()).showsLines && shown->machine().unitCount() > 1;
    m_whenever->setEnabled(shown != nullptr);
    m_weakness->setVisible(hasLines);
    m_designer->setVisible(hasLines);

    std::function<QString(PartId)> note;
    if (m_breakTool->isChecked() || m_weakSpots->isChecked())
        note = [this](PartId hovered) { return blastRadius(hovered); };
    for (PartView* view : m_area->partViews()) {
        view->setBreakTool(m_breakTool->isChecked());
        view->setHoverNote(note);
    }
    mapWeakSpots();
}

QString FailureTools::blastRadius(PartId part) {
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (!shown->machine().canFail(part)) return "A crossbar's links never fail.";
    if (shown->outages.contains(part)) return m_breakTool->isChecked() ? "Click to repair it." : "";
    PartList lost;
    lost.add(part);
    return qText(impactText(shown->workload(), ImpactGauge(shown).impactOf(lost)));
}

void FailureTools::mapWeakSpots() {
    const SnapshotPtr& shown = m_workspace->run.shown();
    if (!shown || !m_weakSpots->isChecked()) {
        m_mapper->cancel();
        if (std::exchange(m_mapped, nullptr)) showHeat(nullptr);
        return;
    }
    if (m_mapped && m_mapped->setup == shown->setup && m_mapped->step == shown->step) return;
    // While playing, a map under way is let finish, or none would ever arrive.
    if (m_mapper->isBusy() && !m_workspace->run.isPaused()) return;
    m_mapped = shown;
    m_mapper->run(
        [shown](const std::stop_token& stop) {
            return weakSpotMap(shown->machine(), ImpactGauge(shown).weakSpots(stop));
        },
        [this](const auto& heat) { showHeat(heat); });
}

// A ranking is drawn only while its page is in sight, and then it is what the user is asking about.
void FailureTools::showHeat(HeatPtr weakMap) {
    m_weakMap = std::move(weakMap);
    const HeatPtr& costs = m_workspace->overlay.costs();
    for (PartView* view : m_area->partViews())
        view->setHeat(costs ? costs : m_weakMap);
}

void FailureTools::designLine() {
    Scenario scenario = m_workspace->session.scenario();
    scenario.programs = m_workspace->session.programs().host();
    auto* designer = new LineDesigner(m_workspace->run.shown()->machine(), scenario, m_area);
    designer->setAttribute(Qt::WA_DeleteOnClose);
    connect(designer, &LineDesigner::designed, this, [this](const QString& links) {
        m_workspace->session.edit("design of a line", [&](Study& study) {
            // A first design is judged against the network that it set out from.
            if (study.scenario().text("network") != "custom") {
                study.beside = study.shown;
                study.shown = study.fork("my line");
            }
            cableWith(study.scenario(), links);
        });
        emit m_workspace->panelWanted(Workspace::Panel::Compare);
    });
    designer->open();
}

} // namespace toroscope
