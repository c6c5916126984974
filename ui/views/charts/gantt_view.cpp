#include "ui/views/charts/gantt_view.h"

#include "core/engine/logged_run.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/model/selection.h"
#include "ui/views/charts/gantt_marks.h"
#include "ui/views/charts/maintenance_marks.h"
#include "ui/views/charts/plan_finder.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/magnification.h"
#include "ui/widgets/keys/key_pointer.h"
#include "ui/widgets/layouts.h"

#include <QApplication>
#include <QCheckBox>
#include <QMouseEvent>
#include <QPaintEngine>
#include <QPainter>
#include <QToolButton>

namespace toroscope {
namespace {

constexpr Time kShortestGanttSpan = std::chrono::seconds(4);

Time scaledSpan(Time span, double factor) {
    return fromSeconds(std::clamp(toSeconds(span) * factor, -10 * kMaxSeconds, 10 * kMaxSeconds));
}

} // namespace

GanttView::GanttView(Selection* selection, QWidget* parent)
    : TimeView(Runs::Shown, std::chrono::milliseconds(100), parent), m_selection(selection),
      m_backToCursor(new QToolButton(this)), m_planAlone(new QCheckBox("Plan only", this)),
      m_planFinder(new PlanFinder([this] { followPlan(); }, this)), m_job(selection->job()) {
    setAccessibleName("Gantt chart");
    setAccessibleDescription("Which job held each unit, over time. Arrow keys point at one.");
    setMouseTracking(true);
    new KeyPointer(this);
    setAttribute(Qt::WA_OpaquePaintEvent);
    described(m_planAlone, "plan only", "Plan only",
              "Right of the cursor, show all that the scheduler plans, in place of what will "
              "really happen");
    m_planAlone->setFocusPolicy(Qt::TabFocus);
    m_planAlone->hide();
    connect(m_planAlone, &QCheckBox::toggled, this, [this] { refreshSoon(); });
    m_backToCursor->setText("Back to now");
    m_backToCursor->hide();
    connect(m_backToCursor, &QToolButton::clicked, this, &GanttView::keepCursorInView);
    connect(selection, &Selection::changed, this, &GanttView::followSelection);
    onLookChange(this, [this] { layOut(); });
}

QPoint GanttView::pointAt(PartId unit, Time time) const {
    return {static_cast<int>(m_window.xOf(time)),
            static_cast<int>(m_window.yOf(m_rows.rowOf(unit) + 0.5))};
}

GanttView::Zoom GanttView::zoom() const {
    if (m_zoomDue) return *m_zoomDue;
    Zoom zoom;
    // A file cannot hold a later time.
    if (m_timesChosen && toSeconds(m_window.to) <= kMaxSeconds) zoom.times = visibleTimes();
    const auto rounded = [](double row) { return std::round(row * 100) / 100; };
    if (m_machine && m_window.rowCount < m_rows.count())
        zoom.rows = {rounded(m_window.firstRow), rounded(m_window.firstRow + m_window.rowCount)};
    return zoom;
}

void GanttView::setZoom(const Zoom& zoom) {
    m_zoomDue = zoom;
    refreshSoon();
}

void GanttView::setMarks(Marks marks) {
    m_marks = std::move(marks);
    if (m_plans) update();
}

const plot::GanttPlan* GanttView::plan() const {
    return m_planFinder->plan();
}

// A single reservation leaves room to see what really happens too.
void GanttView::resetPlanChoice() {
    m_planAlone->setChecked(m_scheduler != "easy");
}

void GanttView::setPlanChoosable(bool choosable) {
    m_planAlone->setEnabled(choosable);
}

bool GanttView::showsPlanAlone() const {
    return m_plans && m_planAlone->isChecked();
}

std::optional<plot::PlanDrawing> GanttView::planDrawing() const {
    if (plan() == nullptr) return std::nullopt;
    return plot::PlanDrawing{*plan(),          *shownRun().snapshot,
                             m_rows,           m_window,
                             showsPlanAlone(), shownRun().has(m_job) ? m_job : std::nullopt,
                             m_marks};
}

void GanttView::followPlan() {
    update();
    m_plannedUntil = std::max(m_plannedUntil, plan()->end);
    if (m_timesChosen || m_press) return;
    // A short run is shown whole, with its plan, unless estimates are far too long.
    const Time real = std::max(m_earliestEnd, shownRun().series->readUntil()) - m_runFrom;
    const Time wanted = std::min(usualSpan(), scaledSpan(real, 2));
    if (wanted > m_window.span()) showTimes(m_window.from, wanted);
    if (!showsPlanAlone() || !m_following) return;
    // The scale follows the plan only in large steps, or the picture would never stand still.
    Time lastStart = cursorTime();
    for (const plot::PlannedBlock& block : plan()->blocks)
        lastStart = std::max(lastStart, block.from);
    const Time needed = std::max(scaledSpan(lastStart - cursorTime(), 1.4), wanted);
    if (needed > scaledSpan(m_window.span(), 1.15) || needed < m_window.span() / 4)
        showTimes(cursorTime() - needed / 6, needed);
}

void GanttView::finishInForeground() {
    m_planFinder->finish();
}

void GanttView::refresh(bool newRun) {
    update();
    if (newRun) m_picture.reset();
    if (!shownRun()) {
        m_backToCursor->hide();
        m_planFinder->follow(nullptr);
        return;
    }
    if (newRun) beginRun();
    m_planFinder->follow(m_plans ? shownRun().snapshot : nullptr);
    if (const auto due = std::exchange(m_zoomDue, std::nullopt)) showZoom(*due);
    if (m_pictureUntil <= m_window.to && m_pictureUntil != shownRun().series->readUntil())
        m_picture.reset();
    if (m_press) return;
    if (m_following) {
        keepCursorInView();
    } else {
        followIfCursorInView();
    }
    if (std::exchange(m_jobToReveal, false) && shownRun().has(m_job)) revealSelectedJob();
}

void GanttView::beginRun() {
    const RunSetup& setup = shownRun().setup();
    const Time end = series::earliestEnd(setup);
    // A what-if of the same jobs keeps the zoom.
    const bool alike = m_machine && m_machine->dims() == setup.machine->dims() &&
                       m_runFrom == setup.firstMoment() && m_earliestEnd == end;
    m_machine = setup.machine;
    m_rows = plot::UnitRows(shownRun().setup());
    m_widestLabel = QString::fromStdString(m_machine->partName(m_rows.count() - 1));
    for (PartId unit = 0; setup.replay && unit < m_rows.count(); ++unit)
        if (const std::string_view host = hostOf(setup, unit);
            std::ssize(host) > m_widestLabel.size())
            m_widestLabel = qText(host);
    for (const PartGroup& group : m_machine->groups())
        if (std::ssize(group.name) > m_widestLabel.size()) m_widestLabel = qText(group.name);
    m_runFrom = setup.firstMoment();
    m_earliestEnd = end;
    m_following = true;
    m_press.reset();
    m_plannedUntil = {};
    m_plans = plot::makesPlans(setup);
    if (std::exchange(m_scheduler, setup.scheduler.name) != setup.scheduler.name) {
        const QSignalBlocker alreadyRefreshing(m_planAlone);
        resetPlanChoice();
    }
    layOut();
    if (!alike) showZoom({});
}

Time GanttView::usualSpan() const {
    // About this many jobs across, or the whole of a short run.
    constexpr double kJobsInView = 120;
    const double jobs = std::max<double>(shownRun().snapshot->workload().jobs.size(), 1);
    const double jobsWanted = kJobsInView * std::max(1.0, m_rows.count() / 1024.0);
    return scaledSpan(m_earliestEnd - m_runFrom, jobsWanted / jobs);
}

void GanttView::showZoom(const Zoom& zoom) {
    const auto [from, to] = zoom.times.value_or(std::pair(m_runFrom, m_runFrom + usualSpan()));
    const auto [top, bottom] = zoom.rows.value_or(std::pair(0.0, m_rows.count()));
    showRows(top, bottom - top);
    showTimes(from, to - from);
    m_timesChosen = zoom.times.has_value();
    m_following = !m_timesChosen;
    if (m_timesChosen || zoom.rows) m_jobToReveal = false;
}

void GanttView::layOut() {
    if (!m_machine) return;
    const QFontMetrics metrics(plot::labelFont(*this));
    m_planAlone->setFont(plot::labelFont(*this));
    m_planAlone->adjustSize();
    m_planAlone->move(4, 0);
    m_planAlone->setVisible(m_plans);
    const int keyHeight = m_plans ? m_planAlone->height() - 3 : 0;
    const QRect area =
        rect().adjusted(std::max(metrics.horizontalAdvance(m_widestLabel) + 14, 24),
                        keyHeight + plot::kFailureLaneHeight + 2, -12, -metrics.height() - 7);
    m_window.area = {area.topLeft(), area.size().expandedTo({1, 1})};
    m_picture.reset();
    m_backToCursor->adjustSize();
    m_backToCursor->move(area.right() - m_backToCursor->width() - 4, area.top() + 4);
}

void GanttView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void GanttView::showTimes(Time from, Time span) {
    const Time end = std::max({m_earliestEnd, shownRun().series->readUntil(), m_plannedUntil});
    const Time whole = std::max(scaledSpan(end - m_runFrom, 1.02), kShortestGanttSpan);
    span = std::clamp(span, kShortestGanttSpan, whole);
    from = std::clamp(from, m_runFrom, m_runFrom + whole - span);
    if (from == m_window.from && span == m_window.span()) return;
    m_window.from = from;
    m_window.to = from + span;
    m_picture.reset();
    update();
}

void GanttView::showRows(double first, double count) {
    const double all = m_rows.count();
    m_window.rowCount = std::clamp(count, std::min(all, 4.0), all);
    m_window.firstRow = std::clamp(first, 0.0, all - m_window.rowCount);
    m_picture.reset();
    update();
}

void GanttView::keepCursorInView() {
    m_following = true;
    m_backToCursor->hide();
    const Time cursor = cursorTime();
    const Time span = m_window.span();
    if (showsPlanAlone()) {
        // Most of the chart is kept for the plan.
        if (cursor < m_window.from || cursor > m_window.from + span / 2)
            showTimes(cursor - span / 6, span);
        return;
    }
    if (cursor >= m_window.from && cursor <= m_window.to) return;
    // Turning a page, and not scrolling, leaves the picture still to be read and clicked. After a
    // leap, what led up to the cursor matters more than room to play on.
    const bool ranOffEdge = cursor > m_window.to && cursor < m_window.to + span / 4;
    showTimes(cursor - (ranOffEdge ? span / 3 : span * 2 / 3), span);
}

void GanttView::followIfCursorInView() {
    m_following = cursorTime() >= m_window.from && cursorTime() <= m_window.to;
    m_backToCursor->setVisible(!m_following);
}

void GanttView::followSelection() {
    if (std::exchange(m_job, m_selection->job()) == m_selection->job()) return;
    m_jobToReveal = true;
    refreshSoon();
}

void GanttView::revealSelectedJob() {
    const series::RunSeries& series = *shownRun().series;
    const auto stretches = series.jobs().stretchesOf(*m_job);
    // Its real future is out of sight.
    if (stretches.empty() || (showsPlanAlone() && stretches.front().from > cursorTime())) return;
    const auto isInView = [&](const series::Stretch& stretch) {
        return !plot::blocksOf(stretch, series, m_rows, m_window).empty();
    };
    if (std::ranges::any_of(stretches, isInView)) return;
    showRows(0, m_rows.count());
    if (std::ranges::any_of(stretches, isInView)) return;
    showTimes(stretches.front().from - m_window.span() / 4, m_window.span());
    followIfCursorInView();
}

const plot::GanttPicture& GanttView::picture() {
    if (!m_picture) {
        m_picture.emplace(*shownRun().series, m_rows, m_window);
        m_pictureUntil = shownRun().series->readUntil();
        m_finePicture.reset();
    }
    return *m_picture;
}

void GanttView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintChart(painter);
}

void GanttView::paintFineBody(QPainter& painter) {
    picture(); // which drops the fine one, if it is out of date
    const double ratio = pixelRatioOf(*this);
    plot::GanttWindow fine = m_window;
    fine.area = {QPoint(), (m_window.area.size() * ratio).expandedTo({1, 1})};
    if (!m_finePicture || m_finePicture->image().size() != fine.area.size())
        m_finePicture.emplace(*shownRun().series, m_rows, fine);
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        m_finePicture->paintAsRectangles(painter, m_window.area);
    } else {
        painter.drawImage(m_window.area, m_finePicture->image());
    }
    if (isBeingExported(*this)) m_finePicture.reset(); // it may be huge
}

void GanttView::paintRun(QPainter& painter) {
    const series::RunSeries& series = *shownRun().series;
    if (isBeingExported(*this) || pixelRatioOf(*this) != 1) {
        paintFineBody(painter);
    } else {
        painter.drawImage(m_window.area.topLeft(), picture().image());
    }
    plot::fadeAfter(painter, m_window, cursorTime(), 0.5);
    if (shownRun().has(m_job)) plot::drawEmphasisedJob(painter, *m_job, series, m_rows, m_window);
    plot::drawJobNames(painter, picture().stretches(), shownRun(), m_rows, m_window,
                       showsPlanAlone() ? cursorTime() : kNever);
}

void GanttView::paintChart(QPainter& painter, std::optional<TimeUnit> unit) {
    painter.fillRect(rect(), colours().paper);
    if (!shownRun()) return;
    const series::RunSeries& series = *shownRun().series;
    painter.setFont(plot::labelFont(*this));
    const Time realUntil = showsPlanAlone() ? cursorTime() : kNever;
    painter.save();
    if (realUntil < m_window.to)
        painter.setClipRect(0, 0, qRound(m_window.xOf(realUntil)), height());
    paintRun(painter);
    painter.restore();
    if (const auto drawing = planDrawing()) {
        drawing->paint(painter);
        const int left = m_planAlone->geometry().right() + 8;
        drawing->paintKey(painter, {left, 0, m_window.area.right() - left, m_planAlone->height()});
    }

    plot::drawTimeLabels(painter, m_window, shownRun().setup(), unit);
    plot::drawUnitLabels(painter, shownRun().setup(), m_rows, m_window);
    plot::drawWindowFrames(painter, shownRun().setup(), m_rows, m_window);
    plot::drawStops(painter, series, m_rows, m_window, realUntil);
    plot::drawInterruptions(painter, picture().stretches(), series, m_rows, m_window, realUntil);
    plot::drawFailures(painter, m_window, shownRun().setup(), series.failures(),
                       std::min(realUntil, m_window.to), colours().failure);
    plot::drawCursor(painter, m_window, cursorTime());
}

plot::GanttPicture::Spot GanttView::spotAt(QPoint point) {
    const series::RunSeries& series = *shownRun().series;
    if (shownRun().has(m_job))
        for (const series::Stretch& stretch : series.jobs().stretchesOf(*m_job))
            for (const QRect& block : plot::blocksOf(stretch, series, m_rows, m_window))
                if (block.contains(point)) return {.stretch = stretch};
    return picture().spotAt(point);
}

QString GanttView::hoverText(QPoint point) {
    const QRect& area = m_window.area;
    const RunSetup& setup = shownRun().setup();
    const Time time = m_window.timeAt(point.x());
    const QString clock = plot::roughClockText(setup, time, m_window.span() / area.width());
    if (point.x() < area.left()) {
        const auto groups = setup.machine->groups();
        return "<b>" + unitTitle(*setup.machine) + "s</b>, " +
               (groups.empty() ? "with near ones together" : "by " + qText(groups.front().noun)) +
               "<br>Wheel: zoom in time<br>Ctrl+wheel: zoom in on rows<br>Drag: pan<br>Double "
               "click: "
               "go to that time";
    }
    if (point.y() < area.top()) {
        return htmlText(plot::failuresNear(m_window, point.x(), setup,
                                           shownRun().series->failures(),
                                           showsPlanAlone() ? cursorTime() : m_window.to));
    }
    if (!area.contains(point)) return point.y() > area.bottom() ? "Go to " + clock : QString();
    if (const auto drawing = planDrawing())
        if (const plot::PlannedBlock* block = drawing->blockAt(point))
            return drawing->textOf(*block);
    if (showsPlanAlone() && time > cursorTime()) return "Nothing is planned here, " + clock;
    if (time > shownRun().series->readUntil())
        return shownRun().snapshot->history.complete() ? "The run is over" : "Not simulated yet";
    const QString text = plot::spotText(spotAt(point), shownRun());
    const PartId unit = m_rows.unitIn(m_window.rowAt(point.y()));
    return text.isEmpty()
               ? unitTitle(*setup.machine) + ' ' +
                     htmlText(hostOrPartName(shownRun().setup(), unit)) + " is idle, " + clock
               : text;
}

void GanttView::wheelEvent(QWheelEvent* event) {
    if (!shownRun()) return;
    constexpr double kNotch = 120;
    const double factor = std::pow(0.75, event->angleDelta().y() / kNotch);
    const QRect& area = m_window.area;
    const QPointF at = event->position() - area.topLeft();
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        const plot::GanttWindow before = m_window;
        showRows(before.firstRow, before.rowCount * factor);
        showRows(before.firstRow + (before.rowCount - m_window.rowCount) * at.y() / area.height(),
                 m_window.rowCount);
        return;
    }
    const Time span = std::max(scaledSpan(m_window.span(), factor), kShortestGanttSpan);
    const Time sideways = scaledSpan(span, -0.1 * event->angleDelta().x() / kNotch);
    showTimes(m_window.from + scaledSpan(m_window.span() - span, at.x() / area.width()) + sideways,
              span);
    m_timesChosen = true;
    followIfCursorInView();
}

void GanttView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !shownRun()) return;
    m_press = {event->pos(), m_window, event->pos().y() > m_window.area.bottom()};
    if (m_press->onAxis) emit timeClicked(m_window.timeAt(event->pos().x()));
}

void GanttView::mouseMoveEvent(QMouseEvent* event) {
    if (!shownRun()) return;
    if (!m_press) {
        setCursor(event->pos().y() > m_window.area.bottom() ? Qt::PointingHandCursor
                                                            : Qt::ArrowCursor);
        plot::showHoverText(*this, *event, hoverText(event->pos()));
        return;
    }
    if (m_press->onAxis) {
        emit timeClicked(m_window.timeAt(event->pos().x()));
        return;
    }
    const QPointF pull = m_press->point - event->pos();
    if (!m_press->moved && pull.manhattanLength() < QApplication::startDragDistance()) return;
    m_press->moved = true;
    m_timesChosen = true;
    setCursor(Qt::ClosedHandCursor);
    const plot::GanttWindow& start = m_press->window;
    showTimes(start.from + scaledSpan(start.span(), pull.x() / start.area.width()), start.span());
    showRows(start.firstRow + start.rowCount * pull.y() / start.area.height(), start.rowCount);
    followIfCursorInView();
}

void GanttView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !m_press) return;
    const Press press = *std::exchange(m_press, std::nullopt);
    unsetCursor();
    refreshSoon();
    if (press.moved || isReplaced(shownRun()) || !m_window.area.contains(press.point)) return;
    const auto drawing = planDrawing();
    if (const plot::PlannedBlock* block = drawing ? drawing->blockAt(press.point) : nullptr)
        return m_selection->select(block->job);
    if (showsPlanAlone() && m_window.timeAt(press.point.x()) > cursorTime())
        return m_selection->clear();
    const auto [stretch, downtime] = spotAt(press.point);
    m_selection->select(stretch ? std::optional(stretch->job) : std::nullopt,
                        downtime ? std::optional(downtime->unit) : std::nullopt);
}

void GanttView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && shownRun() && event->pos().x() >= m_window.area.left())
        emit timeClicked(m_window.timeAt(event->pos().x()));
}

} // namespace toroscope
