#pragma once

#include "core/engine/snapshot.h"
#include "core/machine/switched/switches.h"
#include "ui/model/marks.h"
#include "ui/views/picture/flights.h"
#include "ui/views/picture/heat.h"

#include <optional>
#include <vector>

namespace toroscope {

struct HeldConnection {
    Connection connection;
    JobId job;
};

enum class Health : std::uint8_t {
    Working,
    Draining, ///< goes down once its job has left
    Down,
};

/// All that a picture shows: a snapshot, marks, heat and selection, indexed for drawing. They
/// arrive one by one, so whatever belongs to another machine is left out.
class Subject {
public:
    void setSnapshot(SnapshotPtr snapshot);
    void setMarks(Marks marks);
    void setHeat(HeatPtr heat) { m_heat = std::move(heat); }
    void setSelection(std::optional<JobId> job, std::optional<PartId> part, LineId line);
    void setSecondNode(std::optional<PartId> node) { m_secondNode = node; }

    /// Whether `other` would be drawn exactly as the present snapshot is.
    bool looksLike(const SnapshotPtr& other) const;
    bool empty() const { return m_snapshot == nullptr; }
    const SnapshotPtr& sharedSnapshot() const { return m_snapshot; }
    const Marks& marks() const { return m_marks; }
    const HeatPtr& heat() const { return m_heat; }
    const Flights& flights() const { return m_flights; }
    Flights& flights() { return m_flights; }
    bool hasHeat() const {
        return m_snapshot && m_heat && m_heat->levels.size() == m_holders.size();
    }

    // The rest needs a snapshot.

    const Snapshot& snapshot() const { return *m_snapshot; }
    const Machine& machine() const { return m_snapshot->machine(); }
    bool has(PartId part) const;
    const RunningJob* holderOf(PartId part) const {
        return m_holders[part] < 0 ? nullptr : &m_snapshot->running[m_holders[part]];
    }
    std::vector<HeldConnection> connectionsOn(LineId line) const;
    Health healthOf(PartId part) const {
        if (!m_outages.contains(part)) return Health::Working;
        return holderOf(part) ? Health::Draining : Health::Down;
    }
    bool isDown(PartId part) const { return healthOf(part) == Health::Down; }
    /// A node that works, but that failed links or switches have parted from the rest.
    bool isCutOff(PartId part) const {
        return !m_outages.contains(part) && m_snapshot->down.contains(part);
    }

    /// A former placement is drawn only where it differs from the selected job's new one.
    bool isRegained(const Ghost& ghost, PartId part) const {
        return ghost.kind == Ghost::Kind::Former && holderOf(part) &&
               holderOf(part) == selectedJob();
    }

    // These need `hasHeat`, and count working parts only.
    Impact::Level heatOf(PartId part) const { return m_heat->levels[part]; }
    HeatCounts unitHeat() const { return heatBetween(0, machine().unitCount()); }
    HeatCounts linkHeat() const {
        return heatBetween(machine().unitCount(), std::ssize(m_holders));
    }

    /// Null unless the selected job is running.
    const RunningJob* selectedJob() const { return m_job ? m_snapshot->find(*m_job) : nullptr; }
    std::optional<PartId> selectedPart() const;
    /// The selected part, unless it is a link.
    std::optional<PartId> selectedUnit() const;
    /// Set only along with `selectedUnit`.
    std::optional<PartId> secondNode() const;
    /// The nearest line to the selected one that this machine has.
    LineId selectedLine() const;

    bool isBlockingPart(PartId part) const { return m_blockingParts.contains(part); }
    bool isBlockingJob(const RunningJob* job) const;

private:
    HeatCounts heatBetween(PartId first, PartId end) const;
    void indexMarks();
    bool canHold(const Placement& placement) const;

    SnapshotPtr m_snapshot;
    std::vector<std::int32_t> m_holders; ///< for each part, an index into `running` or -1
    PartSet m_outages;
    HeatPtr m_heat;
    Flights m_flights;
    Marks m_givenMarks;
    Marks m_marks;
    PartSet m_blockingParts;
    std::optional<JobId> m_job;
    std::optional<PartId> m_part;
    std::optional<PartId> m_secondNode;
    LineId m_line;
};

/// A line's positions along its `otherAxes`.
constexpr std::array<int, 2> positionsAcross(LineId line) {
    return {line.index % kMaxSide, line.index / kMaxSide};
}

constexpr LineId lineAt(int axis, int first, int second) {
    return {axis, first + kMaxSide * second};
}

} // namespace toroscope
