#include "ui/features/netlab/all_reduce/chunk_painter.h"

#include "ui/model/palette.h"
#include "ui/views/picture/signs.h"

#include <QEasingCurve>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

using collective::kHalves;
using collective::Piece;

/// In a node, the chunks that share an owner's x lie in one row of cells. So each message keeps to
/// a lane of its own, and arrives on the cells that it is added to.
class ChunkPainter {
public:
    ChunkPainter(QPainter& painter, const QRectF& area, const Grid& grid)
        : m_painter(painter), m_grid(grid), m_middle(area.center()),
          m_line(painter.fontMetrics().height()) {
        const double across = area.width() / (grid.side(0) + 0.35);
        if (isOneRow()) {
            const double cell = std::min((area.height() - 4 * m_line) / grid.side(0), 3 * m_line);
            m_pitch = {across, cell * grid.side(0) + 4 * m_line};
            m_node = {std::min(0.56 * across, 4 * m_line), cell * grid.side(0)};
        } else {
            const double pitch = std::min(across, area.height() / (grid.side(1) + 0.35));
            m_pitch = {pitch, pitch};
            m_node = 0.62 * m_pitch;
        }
        m_cell = {m_node.width() / grid.side(1), m_node.height() / grid.side(0)};
    }

    void paintLinks() const {
        m_painter.setBrush(Qt::NoBrush);
        m_painter.setPen({colours().freeLink, isOneRow() ? 3.0 : 2.0});
        for (PartId node = 0; node < m_grid.nodeCount(); ++node) {
            for (const Hop& hop : m_grid.neighbours(node)) {
                if (hop.backward) continue;
                if (hop.to > hop.from)
                    m_painter.drawLine(boxOf(hop.from).center(), boxOf(hop.to).center());
                else
                    paintWayRound(hop);
            }
        }
    }

    void paintNode(PartId node, const std::vector<Piece>& pieces) const {
        for (int chunk = 0; chunk < m_grid.nodeCount(); ++chunk)
            paintChunk(cellOf(node, chunk), pieces[kHalves * chunk], pieces[kHalves * chunk + 1]);
        m_painter.setBrush(Qt::NoBrush);
        m_painter.setPen({colours().mutedInk, 1.2});
        m_painter.drawRect(boxOf(node));
        if (!isOneRow()) return;
        m_painter.setFont(
            sizedFont(m_painter.font(), std::min(0.8 * m_line, 0.26 * m_pitch.width())));
        paintCentredText(m_painter, {boxOf(node).center().x(), boxOf(node).top() - 0.7 * m_line},
                         QString("Node %1").arg(node), colours().mutedInk);
    }

    void paintArrow(const collective::Transfer& transfer) const {
        const Hop& hop = transfer.hop;
        QRectF lane;
        for (const int piece : transfer.pieces)
            lane |= cellOf(hop.from, piece / kHalves);
        const double length = std::min(0.7 * (m_pitch - m_node).width(), 1.6 * m_line);
        const auto paintAt = [&](QPointF gap) {
            paintChunkArrow(m_painter,
                            hop.axis == 0 ? QPointF(gap.x(), lane.center().y())
                                          : QPointF(lane.center().x(), gap.y()),
                            wayOf(hop), length);
        };
        paintAt(boxOf(hop.from).center() + strideOf(hop) / 2);
        if (goesRound(hop)) paintAt(boxOf(hop.to).center() - strideOf(hop) / 2);
    }

    /// One that goes round a ring leaves at one edge, and comes in at the other.
    void paintMessage(const collective::Transfer& transfer, const std::vector<Piece>& senders,
                      double share) const {
        const Hop& hop = transfer.hop;
        const bool comesIn = goesRound(hop) && share > 0.5;
        const QPointF shift = strideOf(hop) * (comesIn ? share - 1 : share);
        const auto sent = [&](int piece) {
            return std::ranges::binary_search(transfer.pieces, piece) ? senders[piece] : Piece{};
        };
        for (int chunk = 0; chunk < m_grid.nodeCount(); ++chunk) {
            const Piece first = sent(kHalves * chunk);
            const Piece second = sent(kHalves * chunk + 1);
            if (first.terms == 0 && second.terms == 0) continue;
            const QRectF cell = cellOf(comesIn ? hop.to : hop.from, chunk).translated(shift);
            const QRectF box = first == second ? cell : halfOf(cell, first.terms == 0);
            paintPiece(box, first.terms == 0 ? second : first, {colours().ink, 1.2});
        }
    }

private:
    bool isOneRow() const { return m_grid.side(1) == 1; }
    static bool goesRound(const Hop& hop) { return hop.backward == (hop.to > hop.from); }
    static QPointF wayOf(const Hop& hop) {
        return (hop.axis == 0 ? QPointF(1, 0) : QPointF(0, -1)) * (hop.backward ? -1 : 1);
    }
    QPointF strideOf(const Hop& hop) const { return wayOf(hop) * m_pitch.width(); }

    QRectF boxOf(PartId node) const {
        const auto offset = [&](int axis) {
            return m_grid.coordinate(node, axis) - (m_grid.side(axis) - 1) / 2.0;
        };
        QRectF box({}, m_node);
        box.moveCenter(m_middle +
                       QPointF(offset(0) * m_pitch.width(), -offset(1) * m_pitch.height()));
        return box;
    }

    QRectF cellOf(PartId node, int chunk) const {
        return {boxOf(node).topLeft() + QPointF(m_grid.coordinate(chunk, 1) * m_cell.width(),
                                                m_grid.coordinate(chunk, 0) * m_cell.height()),
                m_cell};
    }

    /// The second half, which is the one that may go backward, is on the left.
    static QRectF halfOf(const QRectF& cell, bool second) {
        return {second ? cell.left() : cell.center().x(), cell.top(), cell.width() / 2,
                cell.height()};
    }

    /// The link that closes a ring runs back beside its row.
    void paintWayRound(const Hop& hop) const {
        const QSizeF beside = m_node / 2 + (m_pitch - m_node) / 5;
        const QPointF aside =
            hop.axis == 0 ? QPointF(0, beside.height()) : QPointF(beside.width(), 0);
        const QPointF from = boxOf(hop.from).center();
        const QPointF to = boxOf(hop.to).center();
        const QPointF beyond = 0.5 * strideOf(hop);
        const double round = 0.3 * (m_pitch - m_node).width();
        QPainterPath loop;
        loop.addRoundedRect(QRectF(to - beyond, from + beyond + aside).normalized(), round, round);
        m_painter.drawPath(loop);
    }

    void paintChunk(const QRectF& cell, const Piece& first, const Piece& second) const {
        const QPen rule(colours().freeLink, std::min(1.0, m_cell.width() / 16));
        if (first == second) return paintPiece(cell, first, rule);
        paintPiece(halfOf(cell, false), first, rule);
        paintPiece(halfOf(cell, true), second, rule);
    }

    void paintPiece(const QRectF& box, const Piece& piece, const QPen& outline) const {
        constexpr double kLeastLettering = 10;
        const QColor colour = chunkColour(piece.terms, m_grid.nodeCount());
        m_painter.setPen(outline);
        m_painter.setBrush(colour);
        m_painter.drawRect(box);
        const double pixels = std::min({0.6 * m_cell.height(), 0.4 * m_cell.width(), 1.1 * m_line});
        if (piece.terms == 0 || pixels < kLeastLettering) return;
        m_painter.setFont(sizedFont(m_painter.font(), pixels));
        paintCentredText(m_painter, box.center(), QString::number(piece.value),
                         textColourOn(colour));
    }

    QPainter& m_painter;
    const Grid& m_grid;
    QPointF m_middle;
    double m_line;
    QSizeF m_pitch;
    QSizeF m_node;
    QSizeF m_cell;
};

} // namespace

QColor chunkColour(int terms, int nodes) {
    if (terms == 0) return colours().paper;
    if (terms == nodes) return colours().good;
    // On a log scale, since the first dimension adds only a few of the terms.
    return mixed(colours().paper, colours().accent,
                 0.18 + 0.55 * std::log(terms) / std::log(nodes));
}

void paintChunkArrow(QPainter& painter, QPointF centre, QPointF way, double length) {
    const QPointF along = way * length / 2;
    const QPointF aside = QPointF(-way.y(), way.x()) * length / 5;
    painter.setPen({colours().ink, std::clamp(length / 12, 1.0, 2.0), Qt::SolidLine, Qt::FlatCap});
    painter.drawLine(centre - along, centre + along / 4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink);
    painter.drawPolygon(QPolygonF({centre + along, centre + aside, centre - aside}));
}

void paintChunks(QPainter& painter, const QRectF& area, const collective::AllReduce& run,
                 const collective::Holdings& holdings, double step) {
    // The first part of a step is a rest, in which the last one's result can be read.
    constexpr double kRest = 0.4;
    const int made = static_cast<int>(step);
    const collective::AllReduceStep* next = made < run.stepCount() ? &run.steps()[made] : nullptr;
    const double share =
        QEasingCurve(QEasingCurve::InOutQuad).valueForProgress((step - made - kRest) / (1 - kRest));
    collective::Holdings left = holdings;
    if (next != nullptr && share > 0 &&
        next->phase == collective::AllReduceStep::Phase::ReduceScatter)
        for (const auto& [hop, pieces] : next->transfers)
            for (const int piece : pieces)
                left[hop.from][piece] = {};

    painter.save();
    const ChunkPainter chunks(painter, area, run.grid());
    chunks.paintLinks();
    for (PartId node = 0; node < run.grid().nodeCount(); ++node)
        chunks.paintNode(node, left[node]);
    if (next != nullptr) {
        for (const collective::Transfer& transfer : next->transfers) {
            if (share > 0)
                chunks.paintMessage(transfer, holdings[transfer.hop.from], share);
            else
                chunks.paintArrow(transfer);
        }
    }
    painter.restore();
}

} // namespace toroscope
