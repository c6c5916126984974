#pragma once

#include "ui/model/heat_map.h"
#include "ui/views/grid/grid_layout.h"
#include "ui/views/grid/node_looks.h"
#include "ui/views/scene/legend.h"

namespace toroscope {

/// The collapsed projection: each cell of the block sums the nodes behind it in the hidden axes.
class CellSums {
public:
    /// It measures weak spots, link load, the chosen nodes, free space, the selected job or
    /// occupancy: the first of them that is on show. `loads` may be null.
    CellSums(const Subject& subject, const SceneOptions& options, const LinkLoads* loads,
             const GridLayout& layout);

    /// Set for the nodes that stand for the cells.
    const NodeLooks& looks() const { return m_looks; }
    /// What a cell is, and the scale. Weak spots keep their own.
    std::vector<LegendRow> legend() const;
    /// The cell's number, to write on it; empty if it has none.
    QString figureOf(PartId standIn) const;
    QString captionOf(PartId standIn) const;

private:
    enum class Measure { Share, Traffic, Heat };

    /// From 1 to `m_steps`, or 0 for nothing at all.
    int stepOf(double value) const;
    QColor colourOf(int step) const;
    QString rangeOf(int step) const;
    void colourCells(const Subject& subject, const GridLayout& layout);

    HeatPtr m_heat;
    Measure m_measure = Measure::Share;
    QString m_counted; ///< what a share is of: "busy"
    int m_nodesInCell = 1;
    std::vector<float> m_values; ///< by the node that stands for the cell
    QString m_hiddenAxes;        ///< "w and v"
    double m_top = 1;
    int m_steps = 5;
    NodeLooks m_looks;
};

} // namespace toroscope
