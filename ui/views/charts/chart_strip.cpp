#include "ui/views/charts/chart_strip.h"

#include "ui/model/look_change.h"
#include "ui/model/selection.h"
#include "ui/views/charts/capacity_pane.h"
#include "ui/views/charts/curve_panes.h"
#include "ui/views/charts/plot_style.h"
#include "ui/views/picture/magnification.h"
#include "ui/widgets/keys/key_pointer.h"

#include <QMouseEvent>
#include <QPainter>

namespace toroscope {

ChartStrip::ChartStrip(Selection* selection, QWidget* parent)
    : TimeView(Runs::Both, std::chrono::milliseconds(200), parent), m_selection(selection),
      m_panes{plot::makeUtilizationPane(m_data), plot::makeQueuePane(m_data),
              plot::makeFragmentationPane(m_data), std::make_unique<plot::CapacityPane>(m_data)} {
    setAccessibleName("Charts");
    setAccessibleDescription("Utilization, the queue and where the machine went, over time. "
                             "Arrow keys read them.");
    setMouseTracking(true);
    new KeyPointer(this);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(selection, &Selection::changed, this, &ChartStrip::followSelection);
    onLookChange(this, [this] {
        for (std::size_t index = 0; index < m_data.runs.size(); ++index)
            m_data.runs[index].colour = index == 0 ? colours().accent : colours().otherRun;
        redraw();
    });
}

ChartStrip::~ChartStrip() = default;

void ChartStrip::setRunNames(const QString& shown, const QString& other) {
    if (m_names == std::array{shown, other}) return;
    m_names = {shown, other};
    for (std::size_t index = 0; index < m_data.runs.size(); ++index)
        m_data.runs[index].name = m_names[index];
    redraw();
}

void ChartStrip::setFragmentationShown(bool shown) {
    if (std::exchange(m_fragmentationShown, shown) != shown) redraw();
}

QPoint ChartStrip::pointAt(Chart chart, Time time) const {
    const plot::TimeAxis& axis = m_panes[static_cast<int>(chart)]->axis();
    return {qRound(axis.xOf(time)), axis.area.center().y()};
}

void ChartStrip::refresh(bool /*newRun*/) {
    std::vector<plot::ChartedRun> runs;
    if (shownRun()) runs.push_back({shownRun(), m_names[0], colours().accent});
    if (otherRun()) runs.push_back({otherRun(), m_names[1], colours().otherRun});
    // While paused, snapshots still come to say how far the simulation has got.
    const auto whatShows = [](const FollowedRun& run) {
        return std::tuple(run.series.get(), run.snapshot->moment(), run.furthest,
                          run.snapshot->history.complete());
    };
    if (std::ranges::equal(runs, m_data.runs, {}, whatShows, whatShows)) return;
    m_data.runs = std::move(runs);
    if (shownRun()) m_data.cursor = cursorTime();
    m_data.bin();
    followSelection();
    redraw();
}

void ChartStrip::followSelection() {
    const auto job = shownRun().has(m_selection->job()) ? m_selection->job() : std::nullopt;
    if (std::exchange(m_data.job, job) != job) redraw();
}

void ChartStrip::redraw() {
    m_pictureStale = true;
    update();
}

std::vector<plot::ChartPane*> ChartStrip::visiblePanes() const {
    std::vector<plot::ChartPane*> panes;
    if (m_data.runs.empty()) return panes;
    for (const Chart chart :
         {Chart::Utilization, Chart::Queue, Chart::Fragmentation, Chart::Capacity})
        if (shows(chart)) panes.push_back(m_panes[static_cast<int>(chart)].get());
    return panes;
}

ChartStrip::Rows ChartStrip::rowsFor(QSize room) const {
    // In lines of text.
    constexpr int kWideEnough = 80;
    constexpr int kLeastWidthForAll = 56;
    constexpr int kLeastHeightOfTwo = 13;
    constexpr int kLeastHeightOfEach = 28;
    const int line = QFontMetrics(plot::labelFont(*this)).height();
    std::vector<plot::ChartPane*> panes = visiblePanes();
    if (panes.empty()) return {};
    if (room.width() >= kWideEnough * line) return {panes};
    if (room.height() >= kLeastHeightOfEach * line) {
        Rows rows;
        for (plot::ChartPane* pane : panes)
            rows.push_back({pane});
        return rows;
    }
    const bool isLow = room.height() < kLeastHeightOfTwo * line;
    if (isLow && room.width() >= kLeastWidthForAll * line) return {panes};
    // The last has a legend beside it, so needs a row to itself.
    plot::ChartPane* last = panes.back();
    panes.pop_back();
    return isLow ? Rows{panes} : Rows{panes, {last}};
}

std::vector<plot::ChartPane*> ChartStrip::panesOnScreen() const {
    std::vector<plot::ChartPane*> panes;
    for (const auto& row : rowsFor(size()))
        panes.insert(panes.end(), row.begin(), row.end());
    return panes;
}

const plot::ChartPane* ChartStrip::paneAt(QPoint point) const {
    for (const plot::ChartPane* pane : panesOnScreen())
        if (pane->frame().adjusted(0, 0, 4, 0).contains(point)) return pane;
    return nullptr;
}

std::optional<Capacity> ChartStrip::blamedClassAt(QPoint point) const {
    const plot::ChartPane* pane = paneAt(point);
    return m_offersBlame && pane != nullptr ? pane->blamedClassAt(point) : std::nullopt;
}

void ChartStrip::paintCharts(QPainter& painter, const QRect& bounds, std::optional<Chart> only) {
    makeCurrent();
    painter.fillRect(bounds, colours().paper);
    drawPanes(painter, bounds - QMargins(4, 6, 8, 6),
              only ? std::vector{m_panes[static_cast<int>(*only)].get()} : visiblePanes());
    redraw(); // the panes remember where they were last drawn
}

void ChartStrip::drawPicture() {
    m_picture.fill(colours().paper);
    QPainter painter(&m_picture);
    const Rows rows = rowsFor(size());
    // The last row is a little higher, for its legend.
    const double share = height() / (static_cast<double>(rows.size()) + 0.15);
    int top = 0;
    for (const auto& row : rows) {
        const int bottom = &row == &rows.back() ? height() : top + qRound(share);
        drawPanes(painter, {0, top, width(), bottom - top}, row);
        top = bottom;
    }
}

void ChartStrip::drawPanes(QPainter& painter, const QRect& bounds,
                           const std::vector<plot::ChartPane*>& panes) const {
    constexpr int kGap = 20;
    if (m_data.runs.empty()) return;
    painter.setFont(plot::labelFont(*this));
    const QRect inside = bounds.adjusted(10, 5, -10, -2);
    int shared = inside.width() + kGap;
    for (const plot::ChartPane* pane : panes)
        shared -= kGap + pane->legendWidth(painter.fontMetrics());
    int left = inside.left();
    for (plot::ChartPane* pane : panes) {
        const int width =
            shared / static_cast<int>(panes.size()) + pane->legendWidth(painter.fontMetrics());
        pane->draw(painter, {left, inside.top(), width, inside.height()});
        left += width + kGap;
    }
}

void ChartStrip::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * pixelRatioOf(*this); m_picture.size() != pixels) {
        m_picture = QPixmap(pixels);
        m_picture.setDevicePixelRatio(pixelRatioOf(*this));
        m_pictureStale = true;
    }
    if (std::exchange(m_pictureStale, false)) drawPicture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    if (!m_pointed) return;
    for (const plot::ChartPane* pane : panesOnScreen())
        painter.fillRect(pane->axis().between(*m_pointed, *m_pointed, 1).toRect(),
                         seeThrough(colours().ink, 0.4));
}

void ChartStrip::setPointedTime(std::optional<Time> time) {
    if (std::exchange(m_pointed, time) == time) return;

    update();
}

void ChartStrip::mousePressEvent(QMouseEvent* event) {
    const plot::ChartPane* pane = paneAt(event->pos());
    if (event->button() != Qt::LeftButton || pane == nullptr) return;
    if (const auto idle = blamedClassAt(event->pos())) m_pressedOnIdle = {event->pos(), *idle};
    if (!pane->isOnAxis(event->pos())) return;
    m_dragged = pane;
    emit timeClicked(pane->axis().timeAt(event->pos().x()));
}

void ChartStrip::mouseMoveEvent(QMouseEvent* event) {
    if (m_dragged != nullptr && event->buttons().testFlag(Qt::LeftButton)) {
        const Time time = m_dragged->axis().timeAt(event->pos().x());
        setPointedTime(time);
        emit timeClicked(time);
        return;
    }
    const plot::ChartPane* pane = paneAt(event->pos());
    const bool onAxis = pane != nullptr && pane->isOnAxis(event->pos());
    setPointedTime(onAxis ? std::optional(pane->axis().timeAt(event->pos().x())) : std::nullopt);
    QString text = pane != nullptr ? pane->hoverText(event->pos()) : QString();
    const bool leadsToBlame = blamedClassAt(event->pos()).has_value();
    if (leadsToBlame) text += "<p><i>Click to see which decisions caused it.</i></p>";
    setCursor(onAxis || leadsToBlame ? Qt::PointingHandCursor : Qt::ArrowCursor);
    plot::showHoverText(*this, *event, text);
}

// Not on the press, which may begin a drag through time.
void ChartStrip::mouseReleaseEvent(QMouseEvent* event) {
    m_dragged = nullptr;
    const auto press = std::exchange(m_pressedOnIdle, std::nullopt);
    if (press && (event->pos() - press->first).manhattanLength() < 4)
        emit blameWanted(press->second);
}

void ChartStrip::leaveEvent(QEvent* /*event*/) {
    setPointedTime(std::nullopt);
}

} // namespace toroscope
