#include "ui/views/scene/legend.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "ui/model/palette.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

#include <algorithm>
#include <map>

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
    std::map<std::string_view, int> links;
    int units = 0;
    int draining = 0;
    for (const auto& [part, until] : subject.snapshot().outages) {
        if (!subject.isDown(part))
            ++draining;
        else
            ++(subject.machine().isUnit(part) ? units : links[subject.machine().partNoun(part)]);
    }
    QStringList down;
    for (const auto& [noun, count] : links)
        down += qText(countedAs(count, noun));
    if (units > 0) down += unitsCaption(subject.machine(), units);
    if (!down.empty()) rows.push_back({Key::Down, "Down: " + down.join(", ")});
    if (draining > 0)
        rows.push_back({Key::Draining, "Draining: " + unitsCaption(subject.machine(), draining)});
    if (links.empty() && units == 0) return;
    const auto cutOff = std::ranges::count_if(subject.snapshot().down.ids(),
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
            rows.push_back({Key::Unit,
                            subject.heat()->captionOf(level) + " · " +
                                QString::fromStdString(withCommas(counts[index])),
                            heatColour(level)});
    }
}

void addMarkRows(const Subject& subject, std::vector<LegendRow>& rows) {
    const Marks& marks = subject.marks();
    for (const Ghost& ghost : marks.ghosts) {
        if (ghost.label.empty()) continue;
        rows.push_back(
            {ghost.owner ? Key::Striped : Key::Ghost, qText(ghost.label).simplified(),
             ghost.owner ? jobColour(subject.snapshot(), *ghost.owner) : ghostColour(ghost.kind)});
    }
    if (marks.blockingJobs.size() == 1)
        rows.push_back({Key::Striped, "Blocking: job " + jobCaption(subject, marks.blockingJobs[0]),
                        jobColour(subject.snapshot(), marks.blockingJobs[0])});
    else if (!marks.blockingJobs.empty())
        rows.push_back({Key::Striped, QString("Blocking: %1 jobs").arg(marks.blockingJobs.size()),
                        colours().freeUnit});
    if (!marks.blockingParts.empty()) {
        const Machine& machine = subject.machine();
        const bool holdsLinks = machine.wiresJobs() || cutsSlices(machine);
        rows.push_back(
            {Key::Blocker, unitTitle(machine) + (holdsLinks ? " or link" : "") + " in the way"});
    }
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
                distinctColour(job));
        break;
    case Key::Unit: painter.fillRect(square, row.colour); break;
    case Key::SmallUnit:
        painter.fillRect(square.adjusted(side / 6, side / 6, -side / 6, -side / 6),
                         row.colour.darker(108));
        break;
    case Key::WrapAround:
    case Key::Dashes: {
        const QRectF bar = box.adjusted(0, side / 4, 0, -side / 4);
        painter.fillRect(bar, row.colour);
        const double inset = row.key == Key::WrapAround ? side / 8 : 0;
        for (const double share : {0.2, 0.6})
            painter.fillRect(QRectF(bar.left() + bar.width() * share, bar.top() + inset,
                                    bar.width() * 0.2, bar.height() - 2 * inset),
                             colours().background);
        break;
    }
    case Key::Ring:
        painter.setPen(QPen(row.colour, 1.8));
        painter.setBrush(colours().paper);
        painter.drawEllipse(square);
        break;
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
        std::vector<LegendRow> rows{{Key::None, subject.heat()->title}};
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
                        jobColour(subject.snapshot(), selected->job)});
    else
        rows.push_back({Key::Jobs, "Running jobs"});

    if (options.freeSpace)
        addFreeSpaceRows(subject, rows);
    else if (!(options.isolate && selected))
        rows.push_back({Key::SmallUnit, "Free " + qText(machine.unitNoun()), colours().freeUnit});
    addOutageRows(subject, rows);
    addMarkRows(subject, rows);
    return rows;
}

double legendTextSize(QSizeF viewport) {
    return std::clamp(std::min(viewport.height() / 52, viewport.width() / 68),
                      11 * letteringScale(), 17 * std::sqrt(letteringScale()));
}

QMarginsF legendRoom(QSizeF viewport) {
    const double size = legendTextSize(viewport);
    if (const double column = size * 14.5; viewport.width() - column >= viewport.height() * 0.8)
        return {column, 0, 0, 0};
    return {0, 0, 0, std::min(size * 6.4, viewport.height() / 4)};
}

void paintLegend(QPainter& painter, const QRectF& bounds, const std::vector<LegendRow>& rows,
                 bool backed) {
    const double size = legendTextSize(bounds.size());
    const QMarginsF kept = legendRoom(bounds.size());
    const bool column = kept.left() > 0;
    const QSizeF room = column ? QSizeF(kept.left() - 12, bounds.height() - 12)
                               : QSizeF(bounds.width() - 16, kept.bottom());
    const QFont base = painter.font();
    const int flags = column ? Qt::TextWordWrap : Qt::TextSingleLine;
    struct Cell {
        QRectF key;
        QRectF text;
        QString words;
    };
    std::vector<Cell> cells;
    QRectF filled;
    for (QPointF next; const LegendRow& row : rows) {
        const QFontMetricsF metrics(sizedFont(base, size, cells.empty()));
        const bool keyless = cells.empty() || row.key == Key::Note || row.key == Key::None;
        const double keyWidth = keyless ? 0 : size * (row.key == Key::Scale ? 8 : 1.5);
        const double indent = keyless ? 0 : keyWidth + size * 0.45;
        const double width = room.width() - indent;
        const QString words =
            metrics.elidedText(row.text, Qt::ElideMiddle, width * (column ? 3 : 1));
        QRectF text({}, metrics.boundingRect({0, 0, width, 0}, flags, words).size());
        text.setWidth(std::min(text.width() + 1, width));
        if (column || next.x() + indent + text.width() > room.width())
            next = {0, cells.empty() ? 0 : filled.bottom() + size * 0.3};
        text.moveTopLeft(next + QPointF(indent, 0));
        if (text.bottom() > room.height()) break;
        const double keyTop = next.y() + metrics.height() / 2 - size * 0.45;
        cells.push_back({{next.x(), keyTop, keyWidth, size * 0.9}, text, words});
        filled |= text;
        next.setX(text.right() + size * 1.2);
    }
    const QPointF origin = bounds.bottomLeft() + QPointF(8, -filled.bottom() - (column ? 8 : 2));
    if (backed)
        painter.fillRect(filled.translated(origin).adjusted(-8, -3, 4, 2), colours().background);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        painter.setFont(sizedFont(base, size, row == 0));
        paintLegendKey(painter, cells[row].key.translated(origin), rows[row]);
        painter.setPen(row == 0 ? colours().ink : mixed(colours().mutedInk, colours().ink, 0.4));
        painter.drawText(cells[row].text.translated(origin), flags, cells[row].words);
    }
}

} // namespace toroscope
