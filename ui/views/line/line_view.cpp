#include "ui/views/line/line_view.h"

#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/line/heat_key.h"
#include "ui/views/line/line_chooser.h"
#include "ui/views/line/line_painting.h"
#include "ui/views/picture/signs.h"
#include "ui/views/picture/telling_line.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr int kChooserMargin = 10;
constexpr int kChooserWidth = 80;
constexpr int kChooserRowWidth = 310;

/// The ghost that the debugger is talking about, rather than one shown for comparison.
std::optional<Placement> leadingGhostOf(const Marks& marks) {
    using enum Ghost::Kind;
    for (const Ghost::Kind kind : {Candidate, Alternative, Chosen, Reservation, FreeBox, Former}) {
        const auto ghost = std::ranges::find(marks.ghosts, kind, &Ghost::kind);
        // One that is only some units lies along no line.
        if (ghost != marks.ghosts.end() && ghost->placement.order[0].size() > 0)
            return ghost->placement;
    }
    return std::nullopt;
}

} // namespace

LineView::LineView(Selection* selection, QWidget* parent)
    : PartView(selection, parent), m_chooser(new LineChooser(this)) {
    setAccessibleName("One line of the machine");
    setFocusPolicy(Qt::TabFocus);
    m_chooser->hide();
    connect(m_chooser, &LineChooser::lineChosen, selection, &Selection::setLine);
    connect(m_chooser, &LineChooser::axisChosen, this, &LineView::turnTo);
}

void LineView::setRingOrder(bool ringOrder) {
    if (ringOrder == m_ringOrder) return;
    m_ringOrder = ringOrder;
    m_ringGlide.start(isVisible() ? kRingGlideMs : 0, [this, from = m_ringBlend](double share) {
        m_ringBlend = std::lerp(from, m_ringOrder ? 1.0 : 0.0, share);
        update();
    });
}

std::optional<PartId> LineView::partAt(QPointF point) const {
    if (!hasLine()) return std::nullopt;
    const LineLayout layout = lineLayout();
    const LineId line = subject().selectedLine();
    if (const auto position = layout.positionAt(point))
        return subject().machine().lines()->unitOn(line, *position);
    if (const auto link = layout.linkAt(point); link && !isPickingUnits())
        return subject().machine().lines()->linkPart(line, *link);
    return std::nullopt;
}

QPoint LineView::screenPositionOf(PartId part) const {
    constexpr QPoint kNowhere(-1, -1);
    if (!hasLine() || !subject().has(part)) return kNowhere;
    const Machine& machine = subject().machine();
    const LineId line = subject().selectedLine();
    const LineLayout layout = lineLayout();
    if (machine.isUnit(part)) {
        if (machine.lines()->lineThrough(part, line.axis) != line) return kNowhere;
        return layout.unitBox(machine.coordinatesOf(part)[line.axis]).center().toPoint();
    }
    const LinkPlace place = machine.lines()->placeOfLink(part);
    if (place.line != line) return kNowhere;
    for (const double along : {0.5, 0.4, 0.6, 0.3, 0.7})
        if (const QPoint pixel = layout.linkPoint(place.link, along).toPoint();
            partAt(pixel) == part)
            return pixel;
    return layout.linkPoint(place.link, 0.5).toPoint();
}

void LineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().background);
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasLine()) {
        paintLine(painter, lineLayout(), subject(), {hoveredPart(), isHoveredPartDoomed()});
        if (subject().hasHeat())
            paintHeatKey(painter,
                         QRectF(8, height() - kHeatKeyHeight - 2, width() - 16, kHeatKeyHeight),
                         subject());
        const QRect chooser = m_chooser->geometry();
        paintHoverText(painter, hasChooserAbove() ? rect().adjusted(0, chooser.bottom(), 0, 0)
                                                  : rect().adjusted(chooser.right(), 0, 0, 0));
    } else if (!subject().empty()) {
        paintNotice(painter, rect(), "A flat machine has no switches or links.");
    }
}

// In a narrow view, the line needs the width more than the height.
bool LineView::hasChooserAbove() const {
    return width() < 700 && width() < 5 * height() && height() >= 110;
}

void LineView::resizeEvent(QResizeEvent* /*event*/) {
    m_chooser->setInARow(hasChooserAbove());
    const int tall = m_chooser->sizeHint().height();
    if (hasChooserAbove()) {
        m_chooser->setGeometry(kChooserMargin, 2, kChooserRowWidth, tall);
    } else {
        m_chooser->setGeometry(kChooserMargin, (height() - tall) / 2, kChooserWidth, tall);
    }
}

void LineView::subjectChanged() {
    m_chooser->setVisible(hasLine());
    if (hasLine()) {
        followChoice();
        m_chooser->present(subject().machine().dims(), subject().selectedLine());
    }
    refreshHover();
    update();
}

bool LineView::hasLine() const {
    return !subject().empty() && subject().machine().lines();
}

LineLayout LineView::lineLayout() const {
    const int below = subject().hasHeat() ? kHeatKeyHeight + 5 : 9;
    const QRectF area =
        hasChooserAbove()
            ? QRectF(rect()).adjusted(4, m_chooser->geometry().bottom() + 3, -4, 4 - below)
            : QRectF(rect()).adjusted(2 * kChooserMargin + kChooserWidth, 8, -8, -below);
    return {subject().machine().lines()->line(subject().selectedLine().axis), m_ringBlend, area};
}

/// Only a new choice moves the line, so that the user can still leave it for another.
void LineView::followChoice() {
    const RunningJob* running = subject().selectedJob();
    const auto job = running ? std::optional(*running->placement) : std::nullopt;
    const auto ghost = leadingGhostOf(subject().marks());
    const auto part = subject().selectedPart();
    const bool newJob = std::exchange(m_followedJob, job) != job && job;
    const bool newGhost = std::exchange(m_followedGhost, ghost) != ghost && ghost;
    const bool newPart = std::exchange(m_followedPart, part) != part && part;

    // With a tool in hand, the next click is aimed at the line that is showing.
    if (!isSelecting() && hoveredPart()) return;
    const LineId line = subject().selectedLine();
    if (newPart) {
        if (screenPositionOf(*part).x() < 0)
            selection().setLine(mostTellingLineThrough(subject(), *part));
    } else if (newGhost || newJob) {
        const Placement& chosen = newGhost ? *ghost : *job;
        const LineId best = mostTellingLine(subject(), chosen);
        const bool missesBreak =
            isBrokenOn(subject(), chosen, best) && !isBrokenOn(subject(), chosen, line);
        if (missesBreak || !runsThrough(line, chosen)) selection().setLine(best);
    }
}

/// The new line crosses the old one at the selected unit, or else at a unit of the selected job.
void LineView::turnTo(int axis) {
    const Machine& machine = subject().machine();
    const LineId line = subject().selectedLine();
    const auto interest = [&](PartId unit) {
        const RunningJob* holder = subject().holderOf(unit);
        return std::tuple(unit == subject().selectedPart(),
                          m_followedGhost && m_followedGhost->parts.contains(unit),
                          holder && holder == subject().selectedJob());
    };
    PartId pivot = machine.lines()->unitOn(line, 0);
    for (int position = 1; position < machine.lines()->line(line.axis).length; ++position)
        if (const PartId unit = machine.lines()->unitOn(line, position);
            interest(unit) > interest(pivot))
            pivot = unit;
    selection().setLine(machine.lines()->lineThrough(pivot, axis));
}

} // namespace toroscope
