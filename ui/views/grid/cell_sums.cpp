#include "ui/views/grid/cell_sums.h"

#include "ui/model/palette.h"
#include "ui/views/grid/link_loads.h"
#include "ui/views/picture/captions.h"

#include <algorithm>

namespace toroscope {

CellSums::CellSums(const Subject& subject, const SceneOptions& options, const LinkLoads* loads,
                   const GridLayout& layout)
    : m_values(layout.grid().nodeCount()),
      m_looks(layout.grid().nodeCount(), {colours().freeUnit.rgb(), ranks::kHollow, 0.3}) {
    const Grid& grid = layout.grid();
    m_nodesInCell = grid.nodeCount();
    for (const GridLayout::Direction& direction : layout.directions())
        m_nodesInCell /= direction.side;
    const auto count = [&](const PartList& nodes, const QString& counted) {
        m_counted = counted;
        for (const PartId node : nodes.ids())
            if (node < grid.nodeCount()) ++m_values[layout.standIn(node)];
    };
    const auto& ghosts = subject.marks().ghosts;
    const auto marked = std::ranges::find_if(
        ghosts, [](const Ghost& ghost) { return ghostLook(ghost.kind).rank == ranks::kGhost; });

    if (subject.hasHeat()) {
        m_measure = Measure::Heat;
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
    colourCells(subject, layout);
}

void CellSums::colourCells(const Subject& subject, const GridLayout& layout) {
    const bool heat = m_measure == Measure::Heat;
    const int steps = heat ? kImpactLevels - 1 : kScaleSteps;
    const auto scale = m_measure == Measure::Traffic ? loadColour : occupancyColour;
    std::vector<std::uint8_t> kinds{0};
    for (int step = 1; step <= steps; ++step) {
        const QColor colour =
            heat ? heatColour(static_cast<Impact::Level>(step)) : scale((step - 0.5) / steps);
        kinds.push_back(m_looks.kindFor({colour.rgb(), ranks::kBody, 0.3 + 0.62 * step / steps}));
    }
    for (PartId node = 0; node < std::ssize(m_values); ++node)
        m_looks.set(
            node,
            kinds[heat ? static_cast<int>(m_values[node]) : scaleStepOf(m_values[node] / m_top)]);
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
    if (m_measure == Measure::Heat) return {};
    if (m_measure == Measure::Traffic)
        return {{Key::Note, "Mean link load, in flits"},
                {Key::Scale, loadText(m_top), {}, loadColour}};
    return {{Key::Note, QString("Nodes %2, of %1").arg(m_nodesInCell).arg(m_counted)},
            {Key::Scale, QString::number(m_top), {}, occupancyColour}};
}

QString CellSums::captionOf(PartId standIn) const {
    const QString cell = QString("Of the %1 nodes in this cell, ").arg(m_nodesInCell);
    const float value = m_values[standIn];
    switch (m_measure) {
    case Measure::Traffic: return cell + "the busiest links average " + loadText(value) + " flits";
    case Measure::Heat:
        return cell + "the worst to lose: " +
               heatCaption(static_cast<Impact::Level>(static_cast<int>(value))).toLower();
    case Measure::Share: break;
    }
    return cell + QString::number(value) + (value == 1 ? " is " : " are ") + m_counted;
}

} // namespace toroscope
