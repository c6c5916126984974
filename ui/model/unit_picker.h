#pragma once

#include "core/engine/snapshot.h"
#include "ui/model/marks.h"

#include <QString>

namespace toroscope {

/// The units that the user has clicked for a job. A partition is a product of positions, so each
/// click adds that unit's row, column and layer. A list of nodes has its ranks in the order picked.
class UnitPicker {
public:
    struct Outcome {
        std::optional<Placement> wired; ///< empty unless the job can go there
        Marks marks;
        QString text;
    };

    /// Toggles a unit; with Shift, adds the whole box from the last one. Each unit brings with it
    /// the rest of its aligned run of `grain`.
    void pick(const Machine& machine, PartId unit, Qt::KeyboardModifiers modifiers, int grain = 1);
    void clear() { m_picked.clear(); }
    /// An empty `shape` takes whatever is picked.
    Outcome judge(const Snapshot& state, const Dims& shape, Topology topology) const;
    /// For a machine that takes lists of nodes, and a job of `size` that has that request.
    Outcome judgeNodes(const Snapshot& state, const Request& request, int size) const;
    /// The same for a new job, which needs as many units as are picked.
    Outcome judgeNodes(const Snapshot& state, Need need) const;

private:
    std::vector<PartId> m_picked;
};

} // namespace toroscope
