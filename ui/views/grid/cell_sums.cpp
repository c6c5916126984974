#include "ui/views/grid/cell_sums.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/views/grid/link_loads.h"
#include "ui/views/picture/captions.h"

#include <algorithm>
#include <cmath>

namespace toroscope {

CellSums::CellSums(const Subject& subject, const SceneOptions& options, const LinkLoads* loads,
                   const GridLayout& layout)
    : m_values(layout.grid().nodeCount()),
      m_looks(layout.grid().nodeCount(), {colours().freeUnit.rgb(), ranks::kHollow, 0.3}) {
    const Grid& grid = layout.grid();
    m_nodesInCell = grid.nodeCount();
    for (const GridLayout::Direction& direction : layout.directions())
        m_nodesInCell /= direction.side;
    const Projection& projection = layout.projection();
    for (int slot = projection.blockAxes(); slot < projection.axes(); ++slot) {
        if (!m_hiddenAxes.isEmpty()) m_hiddenAxes += slot + 1 < projection.axes() ? ", " : " and ";
        m_hiddenAxes += axisName(projection.order[slot]);
    }
    const auto count = [&](const PartList& nodes, const QString& counted) {
        m_counted = counted;
        for (const PartId node : nodes.ids())
            if (node < grid.nodeCount()) ++m_values[layout.standIn(node)];
    };
    const auto& ghosts = subject.marks().ghosts;
    const auto marked = std::ranges::find_if(ghosts, [](const Ghost& ghost) {
        return ghostLook(ghost.kind).rank == ranks::kGhost && ghost.kind != Ghost::Kind::Spare;
    });

    if (subject.hasHeat()) {
        m_measure = Measure::Heat;
        m_heat = subject.heat();
        for (PartId node = 0; node < grid.nodeCount(); ++node) {
            float& worst = m_values[layout.standIn(node)];
            worst = std::max(worst, static_cast<float>(subject.heatOf(node)));
        }
    } else if (loads) {
        m_measure = Measure::Traffic;
        for (PartId node = 0; node < grid.nodeCount(); ++node)
            m_values[layout.standIn(node)] +=
                static_cast<float>(loads->around(node) / m_nodesInCell);
    } else if (marked != ghosts.end()) {
        count(marked->placement.parts, "marked");
    } else if (options.freeSpace) {
        count(subject.snapshot().available.firstWords(grid.nodeWords()), "free");
    } else if (const RunningJob* selected = subject.selectedJob()) {
        count(selected->placement->parts, "in job " + jobCaption(subject, selected->job));
    } else {
        m_counted = "busy";
        for (const RunningJob& job : subject.snapshot().running)
            count(job.placement->parts, m_counted);
    }
    // Scaled to the fullest cell, or a small job on a large machine would not show.
    const double most = std::ranges::max(m_values);
    m_top = m_measure == Measure::Traffic ? roundedUpForScale(most) : std::max(most, 1.0);
    if (m_counted == "busy" || m_counted == "free") m_top = m_nodesInCell;
    if (loads && loads->sharesScale()) m_top = loads->top();
    if (m_measure == Measure::Heat) m_steps = kImpactLevels - 1;
    if (m_measure == Measure::Share) m_steps = std::min(m_steps, static_cast<int>(m_top));
    colourCells(subject, layout);
}

int CellSums::stepOf(double value) const {
    if (m_measure == Measure::Heat) return static_cast<int>(value);
    return std::min(static_cast<int>(std::ceil(value * m_steps / m_top - 1e-9)), m_steps);
}

QColor CellSums::colourOf(int step) const {
    if (m_measure == Measure::Heat) return heatColour(static_cast<Impact::Level>(step));
    const double share = step == m_steps ? 1 : (step - 0.6) / (m_steps - 0.4);
    return m_measure == Measure::Traffic ? loadColour(share) : occupancyColour(share);
}

QString CellSums::rangeOf(int step) const {
    const double from = m_top * (step - 1) / m_steps;
    const double to = m_top * step / m_steps;
    if (m_measure == Measure::Traffic) return loadText(from) + " to " + loadText(to);
    const int least = static_cast<int>(from) + 1;
    const int most = static_cast<int>(to);
    return least == most ? QString::number(most) : QString("%1 to %2").arg(least).arg(most);
}

void CellSums::colourCells(const Subject& subject, const GridLayout& layout) {
    std::vector<std::uint8_t> kinds{0};
    for (int step = 1; step <= m_steps; ++step)
        kinds.push_back(
            m_looks.kindFor({colourOf(step).rgb(), ranks::kBody, 0.36 + 0.58 * step / m_steps}));
    for (PartId node = 0; node < std::ssize(m_values); ++node)
        m_looks.set(node, kinds[stepOf(m_values[node])]);
    m_looks.graded = true;

    for (const Ghost& ghost : subject.marks().ghosts) {
        if (ghostLook(ghost.kind).rank == ranks::kGhost) continue;
        const std::uint8_t kind = m_looks.kindFor(ghostLook(ghost.kind));
        for (const PartId node : ghost.placement.units())
            m_looks.set(layout.standIn(node), kind);
    }
}

std::vector<LegendRow> CellSums::legend() const {
    using Key = LegendRow::Key;
    std::vector<LegendRow> rows{{Key::Note, QString("Each cell stands for the %1 nodes along %2.")
                                                .arg(m_nodesInCell)
                                                .arg(m_hiddenAxes)}};
    if (m_measure == Measure::Heat) return rows;
    rows.push_back({Key::Note, m_measure == Measure::Traffic ? "Their mean link load, in flits:"
                                                             : "How many are " + m_counted + ':'});
    for (int step = m_steps; step > 0; --step)
        rows.push_back({Key::Unit, rangeOf(step), colourOf(step)});
    rows.push_back({Key::SmallUnit, "None", colours().freeUnit});
    return rows;
}

QString CellSums::figureOf(PartId standIn) const {
    const float value = m_values[standIn];
    if (m_measure == Measure::Heat || value == 0) return {};
    return m_measure == Measure::Traffic && value < 10 ? QString::number(value, 'f', 1)
                                                       : QString::number(qRound(value));
}

QString CellSums::captionOf(PartId standIn) const {
    const QString cell = QString("Of the %1 nodes in this cell, ").arg(m_nodesInCell);
    const float value = m_values[standIn];
    switch (m_measure) {
    case Measure::Traffic: return cell + "the busiest links average " + loadText(value) + " flits";
    case Measure::Heat:
        return cell + "the worst to lose: " +
               m_heat->captionOf(static_cast<Impact::Level>(static_cast<int>(value))).toLower();
    case Measure::Share: break;
    }
    return cell + QString::number(value) + (value == 1 ? " is " : " are ") + m_counted;
}

} // namespace toroscope
