#pragma once

#include "core/base/dropped_on_copy.h"
#include "core/engine/flow/shared_links.h"
#include "core/engine/grid/flit_traffic.h"
#include "core/engine/traffic.h"

#include <set>

namespace toroscope {

/// The pace of every running job on a grid. While a job communicates, its work takes `stretch`
/// times longer, which changes whenever a job that shares its links starts or stops communicating.
///
/// In the flit model there is no pace, and nobody knows when a job will end until it has. So times
/// of work are the soonest possible, and are asked for again whenever the clock has moved.
class GridTraffic final : public Traffic {
public:
    GridTraffic(const Machine& machine, const Communication& communication);
    std::unique_ptr<Traffic> clone() const override { return std::make_unique<GridTraffic>(*this); }

    bool setsPaces() const override { return m_communication.any(); }
    Time nextChange() const override {
        return m_computing.empty() ? kNever : m_computing.begin()->first;
    }
    Time workDone(JobId job, Time now) const override;
    Time timeOfWork(JobId job, Time work) const override;
    bool knowsPaces() const override { return !m_flits; }
    const PartList& cutOff() const override { return m_routes->cutOff(); }
    LinkTraffic onLinks() const override;
    std::size_t extraBytes() const override;

    void start(JobId id, const Job& job, PlacementPtr placement, Time workKept, Time now) override;
    JobId beginCommunicating(Time now) override;
    void remove(JobId job, Time now) override;
    void reroute(const PartSet& down, Time now) override;
    bool advanceTo(Time now) override;
    std::vector<JobId> takeRepaced() override;

private:
    struct Flow {
        PlacementPtr placement;
        int ranks = 0;
        Time run{};
        Time communicatesFrom{};
        bool communicates = false;
        Time since{};    ///< when its pace last changed
        double done = 0; ///< microseconds of work, by then
        double stretch = 1;
        double compactTime = 0; ///< for a fraction
    };

    bool sendsFlits(const Flow& flow) const { return m_flits && flow.communicates; }
    static std::vector<PartId> ranksOf(const Flow& flow);
    SharedLinks& links() const;
    double compactTimeOf(int ranks);
    void updatePace(JobId job, Time now);

    Communication m_communication;
    RoutesPtr m_routes;
    std::map<JobId, Flow> m_flows;
    std::set<std::pair<Time, JobId>> m_computing;
    std::vector<JobId> m_repaced;
    /// The loads follow exactly from the flows and the routes, and run to megabytes. In the flit
    /// model they are only for show, and are kept up once somebody has asked for them.
    mutable DroppedOnCopy<SharedLinks> m_links;
    DroppedOnCopy<std::map<int, double>> m_compactTimes; ///< by size
    std::optional<FlitTraffic> m_flits;                  ///< empty in the flow model
};

} // namespace toroscope
