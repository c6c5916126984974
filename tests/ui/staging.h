#pragma once

#include "core/engine/snapshot.h"
#include "tests/support/machines.h"
#include "ui/model/marks.h"

#include <QPoint>

#include <string>

class QWidget;

namespace toroscope::test {

/// Puts jobs on a machine by hand, for a view to draw. Jobs are named 1, 2, ... unless told.
class Staging {
public:
    explicit Staging(Network network, Dims dims = {8, 8, 8}, const LinkEnds& customLinks = {});

    const Machine& machine() const { return *m_machine; }
    PartId unit(int x, int y = 0, int z = 0) const { return m_machine->unitAt({x, y, z}); }
    /// By its name, such as "x:0,0:2-4".
    PartId link(const std::string& name) const;

    JobId pin(const Orders& positions, Topology topology = Topology::Torus, std::string name = {});
    /// Wherever the default allocator puts it; nothing if it does not fit.
    std::optional<JobId> place(const Request& request);
    /// A fixed mixture of shapes, until about `share` of the units are busy.
    void fill(double share, Topology topology = Topology::Torus);
    /// What a job would hold there if the machine were empty.
    Placement wish(const Orders& positions, Topology topology = Topology::Torus) const;
    /// A candidate at these positions, with whatever stands in its way.
    Marks nearMiss(const Orders& positions) const;

    /// Takes a free part down, or drains a busy unit.
    void takeOut(PartId part, Time until = kNever);

    Snapshot state() const;
    SnapshotPtr snapshot() const { return std::make_shared<const Snapshot>(state()); }

private:
    std::shared_ptr<const Machine> m_machine;
    AllocatorPtr m_allocator;
    Workload m_workload;
    std::vector<RunningJob> m_running;
    PartSet m_available;
    std::map<PartId, Time> m_outages;
};

void showAt(QWidget& widget, int width, int height);
/// Through the window system, as a user's mouse would.
void hoverAt(QWidget& widget, QPoint point);
void drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint to);

} // namespace toroscope::test
