#include "ui/views/scene/legend.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace toroscope {
namespace {

using Key = LegendRow::Key;

void addFreeSpaceRows(const Subject& subject, std::vector<LegendRow>& rows) {
    const Snapshot& snapshot = subject.snapshot();
    const Machine& machine = subject.machine();
    rows.push_back({Key::Unit,
                    "Free: " + unitsCaption(machine, machine.unitsIn(snapshot.available)),
                    colours().freeSpace});
    if (snapshot.largestFit)
        rows.push_back({Key::Ghost, "Largest fit: " + shapeCaption(machine, *snapshot.largestFit),
                        ghostColour(Ghost::Kind::FreeBox)});
    else
        rows.push_back({Key::None, "No job fits"});
    rows.push_back(
        {Key::None, QString("Fragmentation: %1%").arg(qRound(snapshot.fragmentation * 100))});
}

void addOutageRows(const Subject& subject, std::vector<LegendRow>& rows) {
    int links = 0;
    int units = 0;
    int draining = 0;
    for (const auto& [part, until] : subject.snapshot().outages) {
        if (!subject.isDown(part))
            ++draining;
        else
            ++(subject.machine().isUnit(part) ? units : links);
    }
    QStringList down;
    if (links > 0) down += QString::fromStdString(counted(links, "link"));
    if (units > 0) down += unitsCaption(subject.machine(), units);
    if (!down.empty()) rows.push_back({Key::Down, "Down: " + down.join(", ")});
    if (draining > 0)
        rows.push_back({Key::Draining, "Draining: " + unitsCaption(subject.machine(), draining)});
    if (!subject.snapshot().traffic) return;
    const auto cutOff = std::ranges::count_if(subject.snapshot().traffic->routes->cutOff().ids(),
                                              [&](PartId node) { return subject.isCutOff(node); });
    if (cutOff > 0)
        rows.push_back({Key::CutOff, "Cut off: " + unitsCaption(subject.machine(), cutOff)});
}

/// Worst first, each with its number of parts.
void addHeatRows(const Subject& subject, std::vector<LegendRow>& rows) {
    HeatCounts counts = subject.unitHeat();
    std::ranges::transform(counts, subject.linkHeat(), counts.begin(), std::plus());
    for (int index = kImpactLevels - 1; index >= 0; --index) {
        const auto level = static_cast<Impact::Level>(index);
        if (counts[index] > 0)
            rows.push_back(
                {Key::Unit,
                 heatCaption(level) + " · " + QString::fromStdString(withCommas(counts[index])),
                 heatColour(level)});
    }
}

void addMarkRows(const Subject& subject, std::vector<LegendRow>& rows) {
    const Marks& marks = subject.marks();
    for (const Ghost& ghost : marks.ghosts)
        if (!ghost.label.empty())
            rows.push_back({Key::Ghost, QString::fromStdString(ghost.label).simplified(),
                            ghostColour(ghost.kind)});
    if (marks.blockingJobs.size() == 1)
        rows.push_back({Key::Striped, "Blocking: job " + jobCaption(subject, marks.blockingJobs[0]),
                        jobColour(marks.blockingJobs[0])});
    else if (!marks.blockingJobs.empty())
        rows.push_back({Key::Striped, QString("Blocking: %1 jobs").arg(marks.blockingJobs.size()),
                        colours().freeUnit});
    if (!marks.blockingParts.empty())
        rows.push_back({Key::Blocker, subject.machine().sharesLinks() ? "Node in the way"
                                                                      : "Unit or link in the way"});
}

void paintLegendKey(QPainter& painter, const QRectF& box, const LegendRow& row) {
    const double side = box.height();
    const QRectF square(box.center().x() - side / 2, box.top(), side, side);
    switch (row.key) {
    case Key::None:
    case Key::Note: break;
    case Key::Jobs:
        for (std::uint32_t job = 0; job < 3; ++job)
            painter.fillRect(
                QRectF(box.left() + job * box.width() / 3, box.top(), box.width() / 3 - 1, side),
                jobColour(JobId{job}));
        break;
    case Key::Unit: painter.fillRect(square, row.colour); break;
    case Key::SmallUnit:
        painter.fillRect(square.adjusted(side / 6, side / 6, -side / 6, -side / 6),
                         row.colour.darker(108));
        break;
    case Key::Links: {
        QPainterPath links(box.bottomLeft());
        links.cubicTo(box.topLeft() + QPointF(side / 2, 0), box.topRight() - QPointF(side / 2, 0),
                      box.bottomRight());
        links.closeSubpath();
        painter.strokePath(links, QPen(row.colour, 1.2));
        painter.setPen(Qt::NoPen);
        painter.setBrush(row.colour);
        for (const double x : {box.left(), box.center().x(), box.right()})
            painter.drawEllipse(QPointF(x, box.bottom()), side / 5, side / 5);
        break;
    }
    case Key::Ghost:
        painter.setPen(QPen(row.colour, 1.4));
        painter.setBrush(mixed(row.colour, colours().paper, 0.75));
        painter.drawRect(square);
        break;
    case Key::Striped:
        painter.fillRect(square, mixed(row.colour, colours().paper, 0.4));
        paintBlockerStripes(painter, square);
        break;
    case Key::Blocker: paintBlockerSign(painter, box.center(), side * 0.7); break;
    case Key::Down: paintFailureSign(painter, box.center(), side * 0.7); break;
    case Key::Draining: paintDrainSign(painter, box.center(), side * 0.62); break;
    case Key::CutOff: paintCutOffSign(painter, box.center(), side * 0.7); break;
    case Key::Line: painter.fillRect(box.adjusted(0, side / 3, 0, -side / 3), row.colour); break;
    case Key::Scale: {
        constexpr int kStops = 8;
        QLinearGradient ramp(box.topLeft() + QPointF(side * 1.2, 0), box.topRight());
        for (int stop = 0; stop <= kStops; ++stop)
            ramp.setColorAt(1.0 * stop / kStops, row.scale(1.0 * stop / kStops));
        painter.fillRect(box.adjusted(side * 1.2, 0, 0, 0), ramp);
        paintCentredText(painter, {box.left() + side * 0.4, box.center().y()}, "0",
                         colours().mutedInk);
        break;
    }
    }
}

} // namespace

std::vector<LegendRow> legendOf(const Subject& subject, const SceneOptions& options) {
    const Machine& machine = subject.machine();
    if (subject.hasHeat()) {
        std::vector<LegendRow> rows{
            {Key::None, "Losing a " + qText(machine.unitNoun()) + " or link now"}};
        addHeatRows(subject, rows);
        addOutageRows(subject, rows);
        addMarkRows(subject, rows);
        return rows;
    }
    std::vector<LegendRow> rows{{Key::None, qText(machine.caption())}};
    if (options.ringOrder && machine.lines()) rows.push_back({Key::None, "In ring order"});

    const RunningJob* selected = subject.selectedJob();
    if (selected)
        rows.push_back({Key::Unit,
                        "Job " + jobCaption(subject, selected->job) + " · " +
                            shapeCaption(machine, *selected->placement),
                        jobColour(selected->job)});
    else
        rows.push_back({Key::Jobs, "Running jobs"});

    if (options.freeSpace)
        addFreeSpaceRows(subject, rows);
    else if (!(options.isolate && selected))
        rows.push_back({Key::SmallUnit, "Free " + qText(machine.unitNoun()), colours().freeUnit});
    const bool heldLinks = options.links == LinksShown::Held && !options.freeSpace;
    if (machine.wiresJobs() && machine.linkCount() > 0 &&
        (selected || heldLinks || options.links == LinksShown::All))
        rows.push_back({Key::Links, "Switches and links", colours().mutedInk});
    addOutageRows(subject, rows);
    addMarkRows(subject, rows);
    return rows;
}

void paintLegend(QPainter& painter, const QRectF& bounds, std::vector<LegendRow> rows) {
    const double size = std::clamp(std::min(bounds.height() / 44, bounds.width() / 75),
                                   11 * letteringScale(), 17 * std::sqrt(letteringScale()));
    const double padding = size * 0.7;
    const double rowHeight = std::round(size * 1.45);
    const auto keyWidthOf = [&](std::size_t row) {
        return std::round(size * (rows[row].key == Key::Scale ? 9 : 1.7));
    };
    const auto fontOf = [&, base = painter.font()](std::size_t row) {
        return sizedFont(base, size, row == 0);
    };
    const auto indentOf = [&](std::size_t row) {
        return row == 0 || rows[row].key == Key::Note ? 0 : keyWidthOf(row) + padding;
    };

    // With no room beside the machine, the rows that never change would only cover it.
    constexpr double kUsualWidthInLetters = 13;
    if (bounds.width() < 1.3 * bounds.height() ||
        (bounds.width() - bounds.height()) / 2 < kUsualWidthInLetters * size)
        std::erase_if(rows, [](const LegendRow& row) {
            return row.key == Key::Jobs || row.key == Key::SmallUnit || row.key == Key::Links;
        });
    rows.resize(std::min<std::size_t>(rows.size(), bounds.height() * 0.8 / rowHeight + 1));
    double width = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const QFontMetricsF metrics(fontOf(row));
        rows[row].text = metrics.elidedText(rows[row].text, Qt::ElideMiddle, size * 19);
        width = std::max(width, indentOf(row) + metrics.horizontalAdvance(rows[row].text));
    }

    QRectF card(0, 0, width + 2 * padding, rows.size() * rowHeight + padding);
    card.moveBottomLeft(bounds.bottomLeft() + QPointF(8, -8));
    paintCard(painter, card);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const QPointF left(card.left() + padding,
                           card.top() + padding / 2 + (row + 0.5) * rowHeight);
        painter.setFont(fontOf(row));
        paintLegendKey(painter, {left.x(), left.y() - size * 0.45, keyWidthOf(row), size * 0.9},
                       rows[row]);
        painter.setPen(row == 0 ? colours().ink : mixed(colours().mutedInk, colours().ink, 0.4));
        painter.drawText(left + QPointF(indentOf(row), size * 0.36), rows[row].text);
    }
}

} // namespace toroscope
