#include "ui/features/netlab/all_reduce/all_reduce_view.h"

#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "ui/features/netlab/all_reduce/chunk_painter.h"
#include "ui/features/netlab/parts/picture_menu.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <utility>

namespace toroscope {
namespace {

bool isAdding(const collective::AllReduceStep& step) {
    return step.phase == collective::AllReduceStep::Phase::ReduceScatter;
}

QString networkWord(const Grid& grid) {
    if (grid.side(1) == 1) return grid.isTorus() ? "Ring" : "Row";
    return grid.isTorus() ? "Torus" : "Mesh";
}

QString networkTitle(const Grid& grid) {
    if (grid.side(1) == 1)
        return QString("%1 of %2 nodes").arg(networkWord(grid)).arg(grid.side(0));
    return QString("%1 %2×%3").arg(networkWord(grid)).arg(grid.side(0)).arg(grid.side(1));
}

} // namespace

AllReduceView::AllReduceView() {
    setObjectName("all-reduce view");
    setAccessibleName("All-reduce on a mesh and on a torus");
    setFocusPolicy(Qt::TabFocus);
    offerPictureMenu(*this);
}

void AllReduceView::setRuns(const collective::AllReduce& mesh, const collective::AllReduce& torus) {
    m_sides = {{mesh, {}}, {torus, {}}};
    m_step = 0;
    makeSteps();
}

void AllReduceView::setStep(double step) {
    if (std::floor(std::exchange(m_step, step)) != std::floor(step)) makeSteps();
    update();
}

void AllReduceView::makeSteps() {
    QStringList spoken;
    for (Side& side : m_sides) {
        side.holdings = side.run.after(stepsMade(side), side.run.exampleNumbers());
        spoken << networkTitle(side.run.grid()) + ". " + statusOf(side) + '.';
    }
    setAccessibleDescription(spoken.join(' '));
    update();
}

int AllReduceView::stepsMade(const Side& side) const {
    return std::min(static_cast<int>(m_step), side.run.stepCount());
}

QString AllReduceView::statusOf(const Side& side) const {
    if (stepsMade(side) == side.run.stepCount()) return "Finished: every node has every sum";
    const collective::AllReduceStep& step = side.run.steps()[stepsMade(side)];
    const QString along =
        side.run.grid().side(1) == 1 ? QString() : " along " + QString(axisName(step.axis));
    return (isAdding(step) ? "Reduce-scatter: send and add" : "All-gather: copy the sums") + along;
}

/// A block for each step, as long as it takes. Both sides have one scale.
void AllReduceView::paintTime(QPainter& painter, const Side& side, const QRectF& line) const {
    const QFontMetricsF metrics(font());
    const double left = line.left() + metrics.horizontalAdvance("Time on the torus  ");
    const double room = line.right() - left - metrics.horizontalAdvance("  28 steps, 8,888,888 µs");
    const double scale = room / m_sides.front().run.microseconds();
    painter.setPen(colours().ink);
    painter.drawText(line, Qt::AlignVCenter,
                     "Time on the " + networkWord(side.run.grid()).toLower());
    double end = left;
    for (int index = 0; index < side.run.stepCount() && index < m_step; ++index) {
        const collective::AllReduceStep& step = side.run.steps()[index];
        const double length = scale * step.microseconds * std::min(1.0, m_step - index);
        const int nodes = side.run.grid().nodeCount();
        painter.fillRect(QRectF(end, line.top() + 3, std::max(length - 1, 0.5), line.height() - 6),
                         chunkColour(isAdding(step) ? nodes - 1 : nodes, nodes));
        end += length;
    }
    const int made = stepsMade(side);
    painter.drawText(QRectF(end + 6, line.top(), line.width(), line.height()), Qt::AlignVCenter,
                     qText(counted(made, "step")) + ", " +
                         sheet::figureText(side.run.microsecondsOf(made)) + " µs");
}

void AllReduceView::paintKey(QPainter& painter, const QRectF& line) const {
    constexpr int kNodes = 4;
    const double side = line.height() - 8;
    double left = line.left();
    for (const auto& [terms, text] : {std::pair(1, "A node's own chunk"),
                                      {kNodes - 1, "Partly added"},
                                      {kNodes, "Whole sum"},
                                      {0, "Sent away"}}) {
        painter.setPen(colours().freeLink);
        painter.setBrush(chunkColour(terms, kNodes));
        painter.drawRect(QRectF(left, line.top() + 4, side, side));
        left += side + 6;
        painter.setPen(colours().mutedInk);
        painter.drawText(QRectF(left, line.top(), line.width(), line.height()), Qt::AlignVCenter,
                         text);
        left += fontMetrics().horizontalAdvance(text) + side;
    }
    paintChunkArrow(painter, {left + side / 2, line.center().y()}, {1, 0}, side);
    painter.setPen(colours().mutedInk);
    painter.drawText(QRectF(left + side + 6, line.top(), line.width(), line.height()),
                     Qt::AlignVCenter, "Next message");
}

void AllReduceView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().background);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = 1.4 * fontMetrics().height();
    const QRectF page = QRectF(rect()).adjusted(10, 4, -10, -4);
    const auto lineFromFoot = [&](double lines) {
        return QRectF(page.left(), page.bottom() - lines * line, page.width(), line);
    };
    const double width = (page.width() - line) / 2;
    QFont heading = font();
    heading.setBold(true);
    for (int index = 0; const Side& side : m_sides) {
        const QRectF top(page.left() + index * (width + line), page.top(), width, line);
        painter.setPen(colours().ink);
        painter.setFont(heading);
        painter.drawText(top, Qt::AlignCenter, networkTitle(side.run.grid()));
        painter.setFont(font());
        painter.drawText(top.translated(0, 0.8 * line), Qt::AlignCenter, statusOf(side));
        const QRectF area(top.left(), top.top() + 1.9 * line, width, page.height() - 5.3 * line);
        paintChunks(painter, area, side.run, side.holdings, m_step);
        paintTime(painter, side, lineFromFoot(2 - index++));
    }
    paintKey(painter, lineFromFoot(3.2));
}

} // namespace toroscope
