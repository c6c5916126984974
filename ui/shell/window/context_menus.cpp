#include "ui/shell/window/context_menus.h"

#include "core/analysis/explain/job_life.h"
#include "core/analysis/whatif/impact.h"
#include "core/machine/grid/grid.h"
#include "core/machine/names.h"
#include "core/scenario/part_targets.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"

#include <QMenu>

#include <algorithm>
#include <span>

namespace toroscope {
namespace {

void addJobItems(QMenu* menu, Workspace* workspace, JobId job) {
    const Snapshot& shown = *workspace->run.shown();
    const JobLife life(shown.history, job, shown.step);
    const bool waiting = life.state == JobLife::State::Waiting;
    const QString name = menuText(qText(shown.workload()[job].name));
    if (!life.starts.empty())
        menu->addAction("Why is job " + name + " there?", [=] { workspace->showDecisionOf(job); });
    if (waiting) {
        menu->addAction("Why is job " + name + " waiting?", [=] {
            workspace->selection.select(job);
            emit workspace->panelWanted(Workspace::Panel::Details);
        });
    }
    for (const auto& [milestone, text] :
         {std::pair(Workspace::Milestone::Arrival, "Go to its arrival"),
          {Workspace::Milestone::Start, "Go to its start"},
          {Workspace::Milestone::End, "Go to its end"}}) {
        menu->addAction(text, [=, wanted = milestone] { workspace->goTo(job, wanted); });
    }
    if (waiting)
        menu->addAction("Place it by hand", [=] { emit workspace->handPlacementWanted(job); });
    if (waiting || life.state == JobLife::State::Running)
        menu->addAction("Kill it", [=] { workspace->interventions.killJob(job); });
    menu->addSeparator();
}

/// Offers to break what `target` names, with the blast radius as its tooltip, and to repair it.
class PartItems {
public:
    explicit PartItems(Workspace* workspace)
        : m_workspace(workspace), m_shown(workspace->run.shown()), m_gauge(m_shown) {}

    void addLinks(QMenu* menu, const std::string& target) const {
        if (m_shown->machine().linksCanFail())
            add(menu, target, m_shown->machine().linksNamed(target), Action::FailLink,
                Action::RepairLink);
    }

    void addUnits(QMenu* menu, const std::string& target) const {
        add(menu, target, targetUnitsOrSwitches(m_shown->machine(), nullptr, target),
            Action::FailUnit, Action::RepairUnit);
    }

private:
    void add(QMenu* menu, const std::string& target, const PartList& parts, Action fail,
             Action repair) const {
        const auto offer = [&](Action action) {
            return menu->addAction(menuText(qText(actionText(m_shown->machine(), action, target))),
                                   [workspace = m_workspace, action, target] {
                                       workspace->interventions.actOn(action, target);
                                   });
        };
        const auto ids = parts.ids();
        if (!m_shown->down.containsAll(parts)) {
            offer(fail)->setToolTip(
                tipText(impactText(m_shown->workload(), m_gauge.impactOf(parts))));
            if (fail == Action::FailUnit)
                offer(Action::DrainUnit)->setToolTip("Its job finishes, and then it is down");
        }
        if (std::ranges::any_of(ids, [&](PartId part) { return m_shown->outages.contains(part); }))
            offer(repair);
        menu->setToolTipsVisible(true);
    }

    Workspace* m_workspace;
    SnapshotPtr m_shown;
    ImpactGauge m_gauge;
};

void addGridItems(QMenu* menu, const PartItems& items, const Grid& grid, PartId node) {
    items.addLinks(menu, nodeName(grid, node));
    // A plane's blast radius is slow to work out on a large grid, and few look.
    QMenu* planes = menu->addMenu("Its planes");
    QObject::connect(planes, &QMenu::aboutToShow, planes, [=] {
        if (!planes->isEmpty()) return;
        for (int axis = 0; axis < grid.axes(); ++axis)
            items.addUnits(planes, planeName(axis, grid.coordinate(node, axis)));
    });
}

void addLineItems(QMenu* menu, const PartItems& items, const Machine& machine, PartId part) {
    const auto addSwitchItems = [&](QMenu* into, LineId line, int position) {
        if (!machine.lines()->line(line.axis).linksAt(position).empty())
            items.addLinks(into, switchName(line, position));
    };
    if (!machine.isUnit(part)) {
        const auto [line, link] = machine.lines()->placeOfLink(part);
        addSwitchItems(menu, line, machine.lines()->line(line.axis).links[link].low);
        addSwitchItems(menu, line, machine.lines()->line(line.axis).links[link].high);
        items.addLinks(menu, lineName(line));
        return;
    }
    QMenu* switches = menu->addMenu("Its switches");
    QMenu* lines = menu->addMenu("Its lines");
    QMenu* planes = menu->addMenu("Its planes");
    for (int axis = 0; axis < kAxes; ++axis) {
        if (machine.dims()[axis] == 1) continue;
        const LineId line = machine.lines()->lineThrough(part, axis);
        const int position = machine.coordinatesOf(part)[axis];
        addSwitchItems(switches, line, position);
        if (!machine.lines()->line(axis).linksAt(position).empty()) {
            items.addLinks(lines, lineName(line));
            items.addLinks(planes, planeName(axis, position));
        }
        items.addUnits(lines, lineName(line));
        items.addUnits(planes, planeName(axis, position));
        lines->addSeparator();
        planes->addSeparator();
    }
    for (QMenu* submenu : {switches, lines, planes})
        submenu->menuAction()->setVisible(!submenu->isEmpty());
}

void addGroupItems(QMenu* menu, const PartItems& items, const Machine& machine, PartId part) {
    constexpr std::size_t kInSight = 2;
    const std::vector<PartGroup> groups = machine.groupsAround(part);
    const auto add = [=, isUnit = machine.isUnit(part)](QMenu* into,
                                                        std::span<const PartGroup> some) {
        for (const PartGroup& group : some) {
            into->addSeparator();
            isUnit ? items.addUnits(into, group.name) : items.addLinks(into, group.name);
        }
    };
    add(menu, std::span(groups).first(std::min(kInSight, groups.size())));
    if (groups.size() <= kInSight) return;
    menu->addSeparator();
    QMenu* higher = menu->addMenu("Higher up");
    QObject::connect(higher, &QMenu::aboutToShow, higher, [=] {
        if (higher->isEmpty()) add(higher, std::span(groups).subspan(kInSight));
    });
}

void addPartItems(QMenu* menu, Workspace* workspace, PartId part) {
    const Machine& machine = workspace->run.shown()->machine();
    const PartItems items(workspace);
    if (machine.isUnit(part)) {
        items.addUnits(menu, machine.partName(part));
        if (const Grid* grid = machine.grid()) addGridItems(menu, items, *grid, part);
    } else {
        items.addLinks(menu, machine.partName(part));
    }
    if (machine.lines()) addLineItems(menu, items, machine, part);
    addGroupItems(menu, items, machine, part);
}

} // namespace

void showContextMenu(Workspace* workspace, std::optional<JobId> job, std::optional<PartId> part,
                     QPoint global, QWidget* parent) {
    if (!job && !part) return;
    auto* menu = new QMenu(parent);
    menu->setObjectName("context menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its items are about this run.
    QObject::connect(&workspace->run, &RunModel::replaced, menu, &QMenu::close);
    if (job) addJobItems(menu, workspace, *job);
    if (part) addPartItems(menu, workspace, *part);
    menu->popup(global);
}

} // namespace toroscope
