#include "ui/shell/window/machine_page.h"

#include "ui/features/program/program_panel.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/job_table.h"
#include "ui/panels/run_text.h"
#include "ui/panels/settings_row.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/side_panels.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/charts/timeline_bar.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/picture/magnification.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/sharing_splitter.h"

#include <QLabel>
#include <QTabWidget>

#include <algorithm>

namespace toroscope {
namespace {

LayoutOptions tightIn(QWidget* owner) {
    return {.owner = owner, .margins = kNoMargins, .spacing = 0};
}

} // namespace

MachinePage::MachinePage(Workspace* workspace, MachineArea* area, SidePanels* panels,
                         QMenu* runMenu, QMenu* viewMenu)
    : m_workspace(workspace), m_area(area), m_panels(panels),
      m_charts(new ChartStrip(&workspace->selection)), m_timeline(new TimelineBar),
      m_settings(new SettingsRow(&workspace->session, panels->allSettings())),
      m_program(new ProgramPanel(workspace, runMenu)), m_lineBeside(new QWidget),
      m_lineBelow(new QWidget), m_side(new QWidget) {
    connectCharts(viewMenu);
    columnLayout({}, tightIn(m_lineBelow));
    columnLayout({area->lowerTabs()}, tightIn(m_lineBeside));
    m_lineBeside->setMinimumHeight(70); // in a low window, it gives way to a full panel
    // The panels are on top, so that no tab moves from under the pointer as they grow.
    m_sideRows =
        new SharingSplitter("side rows", Qt::Vertical, {panels, m_program, m_charts, m_lineBeside},
                            [this](int room) { return shareSide(room); });
    columnLayout({{m_settings, 0, Qt::AlignTop}, {m_sideRows, 1}}, tightIn(m_side));
    m_machineRows = new SharingSplitter(
        "machine rows", Qt::Vertical, {area, m_lineBelow},
        [this](int /*room*/) { return m_extras && choseGantt() ? QList{55, 45} : QList{74, 26}; });
    m_columns = new SharingSplitter("machine and side", Qt::Horizontal, {m_machineRows, m_side},
                                    [this](int room) { return shareWidth(room); });
    m_machineRows->setCollapsible(0, false);
    m_columns->setCollapsible(0, false);
    m_timeRow = makeTimeRow();
    columnLayout({{m_columns, 1}, m_timeRow}, tightIn(this));

    connect(area, &MachineArea::needsChanged, this, &MachinePage::arrange);
    connect(panels, &SidePanels::pageChanged, this, &MachinePage::arrange);
    arrange();
}

void MachinePage::connectCharts(QMenu* viewMenu) {
    const auto seek = [this](Time time) { m_workspace->run.send(command::SeekTime{time}); };
    connect(m_timeline, &TimelineBar::timeClicked, this, seek);
    connect(m_charts, &ChartStrip::timeClicked, this, seek);
    connect(m_charts, &ChartStrip::blameWanted, m_workspace, &Workspace::blameWanted);
    connect(&m_workspace->run, &RunModel::frameChanged, m_charts, [this] {
        const Frame& frame = m_workspace->run.frame();
        m_timeline->setSnapshots(frame.shown, frame.other);
        m_charts->setSnapshots(frame.shown, frame.other);
    });
    connect(&m_workspace->session, &Session::changed, m_charts, [this] {
        const Study& study = m_workspace->session.study();
        if (study.beside)
            m_charts->setRunNames(qText(study.branches[study.shown].name),
                                  qText(study.branches[*study.beside].name));
    });
    connect(&m_workspace->run, &RunModel::breakpointsChanged, m_timeline, [this] {
        std::vector<Time> times;
        for (const Breakpoint& breakpoint : m_workspace->run.breakpoints())
            if (breakpoint.kind == Breakpoint::Kind::AtTime) times.push_back(breakpoint.time);
        m_timeline->setBreakTimes(std::move(times));
    });
    m_chartsShown = addSwitch(
        viewMenu, "charts shown", "Charts", {}, [] {}, "Show the charts beside the machine");
    m_chartsShown->setChecked(true);
    connect(m_chartsShown, &QAction::toggled, this, &MachinePage::arrange);
    m_fragmentationShown =
        addSwitch(viewMenu, "fragmentation", "Fragmentation chart", {}, [this](bool on) {
            m_charts->setFragmentationShown(on);
            if (on) m_chartsShown->setChecked(true);
        });
}

QWidget* MachinePage::makeTimeRow() {
    auto* counts = described(new QLabel, "counts", {},
                             "Skipped records never ran in the log; rejected jobs cannot fit this "
                             "machine. The Figures tab lists the reasons.");
    counts->setContentsMargins(0, 0, 8, 0);
    connect(&m_workspace->run, &RunModel::replaced, counts, [this, counts] {
        counts->setText(jobCountsHtml(m_workspace->run.shown()->workload()));
    });
    auto* row = new QWidget;
    row->setBackgroundRole(QPalette::Base);
    row->setAutoFillBackground(true);
    rowLayout({{m_timeline, 1}, counts}, tightIn(row));
    return row;
}

std::vector<TimeView*> MachinePage::timeViews() const {
    return {m_area->gantt(), m_panels->jobs(), m_timeline, m_charts};
}

void MachinePage::stage(const StageExtras& extras) {
    m_extras = extras;
    if (extras && wants("charts")) m_chartsShown->setChecked(true);
    m_panels->allSettings()->setEnabled(!extras || wants("settings"));
    m_panels->allSettings()->setChecked(extras && wants("settings") && !wants("jobs") &&
                                        !wants("panels"));
    arrange();
}

void MachinePage::setPresenting(Presenting presenting) {
    if (!m_extras) m_panels->allSettings()->setChecked(false);
    m_presenting = presenting;
    arrange();
}

bool MachinePage::wants(const char* extra) const {
    if (!m_extras) return m_presenting == Presenting::No;
    return std::ranges::count(*m_extras, extra) > 0;
}

bool MachinePage::choseGantt() const {
    const QTabWidget& lower = *m_area->lowerTabs();
    return lower.isTabVisible(0) && lower.currentIndex() == 1;
}

// A lesson takes the width that the column had. Two machines, a line or a sheet leave height to
// spare.
bool MachinePage::hasLineBelow() const {
    if (m_extras || !m_area->otherPane()->isHidden()) return true;
    const SnapshotPtr& shown = m_workspace->run.shown();
    return m_presenting != Presenting::No && shown && viewOf(shown->machine()).showsLines &&
           std::ranges::min(shown->machine().dims()) == 1;
}

void MachinePage::arrange() {
    const bool presenting = m_presenting != Presenting::No;
    const bool presentsWalk = presenting && !m_extras && m_panels->showsWalk();
    const bool settings = wants("settings") || m_panels->allSettings()->isChecked();
    const bool panels =
        wants("jobs") || wants("panels") || presentsWalk || m_panels->allSettings()->isChecked();
    const bool overTime = wants("charts") || m_presenting == Presenting::WithCharts;
    const bool charts = overTime && (presenting || m_chartsShown->isChecked());
    const bool lower =
        m_area->wantsLowerTabs() && (!m_extras || !wants("machine-only") || choseGantt());
    const bool lineBelow = lower && hasLineBelow();
    const bool lineBeside = lower && !lineBelow && !presentsWalk;

    QWidget* holder = lineBelow ? m_lineBelow : m_lineBeside;
    if (m_area->lowerTabs()->parentWidget() != holder)
        holder->layout()->addWidget(m_area->lowerTabs());
    m_lineBelow->setVisible(lineBelow);
    m_lineBeside->setVisible(lineBeside);
    m_settings->setVisible(settings);
    m_panels->offer(wants("jobs"), wants("panels"));
    m_panels->setVisible(panels);
    m_charts->setVisible(charts);
    m_charts->setBlameOffered(wants("panels"));
    m_side->setVisible(settings || panels || charts || lineBeside);
    m_timeRow->setVisible(overTime);
    for (SharingSplitter* splitter : {m_columns, m_machineRows, m_sideRows}) {
        splitter->setStaged(presenting || m_extras);
        splitter->share();
    }
}

// The column has a quarter of any width beyond a laptop's, and the machine the rest.
QList<int> MachinePage::shareWidth(int room) const {
    constexpr int kLaptop = 1360;
    constexpr int kUsualSide = 568;
    constexpr int kLeastSide = 400;
    int side = room < kLaptop ? room * kUsualSide / kLaptop : kUsualSide + (room - kLaptop) / 4;
    if (!m_area->otherPane()->isHidden()) side = side * 5 / 6;
    side = std::max(side, kLeastSide);
    return {room - side, side};
}

QList<int> MachinePage::shareSide(int room) const {
    const auto scaled = [](int pixels) { return qRound(pixels * letteringScale()); };
    const QTabWidget& lower = *m_area->lowerTabs();
    const bool hasPanels = !m_panels->isHidden();
    const bool listsFirst = hasPanels && m_panels->wantsHeight();

    int percent = listsFirst ? 22 : 24;
    if (choseGantt() || !hasPanels) percent = listsFirst ? 28 : 38;
    const int line = std::max(room * percent / 100, lower.minimumSizeHint().height());
    const int program = room / 6;
    const int rest =
        room - (m_lineBeside->isHidden() ? 0 : line) - (m_program->isHidden() ? 0 : program);
    if (!hasPanels) return {room / 2, program, rest, line};

    // The charts fold to one row rather than crowd the panels.
    const int spare = rest - scaled(listsFirst ? 380 : 235);
    const int twoRows = scaled(190);
    const int charts = spare >= twoRows ? std::clamp(room / 3, twoRows, spare) : scaled(100);
    return {rest - (m_charts->isHidden() ? 0 : charts), program, charts, line};
}

} // namespace toroscope
