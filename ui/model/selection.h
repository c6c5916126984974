#pragma once

#include "core/machine/switched/lines.h"
#include "core/workload/workload.h"

#include <QObject>

#include <optional>

namespace toroscope {

/// What the user has picked. Every view follows it, and none calls another.
class Selection : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    std::optional<JobId> job() const { return m_job; }
    /// A unit or a link.
    std::optional<PartId> part() const { return m_part; }
    /// On a grid, the far end of a route from the selected node. A change of job or part clears it.
    std::optional<PartId> secondNode() const { return m_secondNode; }
    /// The line that the line view shows. There is always one.
    LineId line() const { return m_line; }

    void select(std::optional<JobId> job, std::optional<PartId> part = std::nullopt);
    void setSecondNode(std::optional<PartId> node);
    void setLine(LineId line);
    void clear() { select(std::nullopt); }

signals:
    void changed();

private:
    std::optional<JobId> m_job;
    std::optional<PartId> m_part;
    std::optional<PartId> m_secondNode;
    LineId m_line;
};

} // namespace toroscope
