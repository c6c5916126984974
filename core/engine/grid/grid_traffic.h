#pragma once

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

    /// These follow exactly from the flows and the routes, and run to megabytes. So a copy, such as
    /// a checkpoint, starts without them, and works them out again if it is ever stepped.
    struct Loads {
        Loads() = default;
        Loads(const Loads& /*other*/) {}
        Loads(Loads&&) = default;
        Loads& operator=(const Loads& other) { return *this = Loads(other); }
        Loads& operator=(Loads&&) = default;
        ~Loads() = default;

        std::vector<Load> totals;
        std::map<JobId, FootprintPtr> footprints;
        std::map<int, double> compactTimes; ///< by size
    };

    bool sendsFlits(const Flow& flow) const { return m_flits && flow.communicates; }
    Loads& loads() const;
    const Footprint& addFootprint(JobId job, const Flow& flow) const;
    /// Of the jobs that may share a link with `changed`, or all of them if it is null.
    void updatePaces(const Footprint* changed, Time now);
    void updatePace(Flow& flow, const Footprint& footprint, Time now) const;

    Communication m_communication;
    RoutesPtr m_routes;
    std::map<JobId, Flow> m_flows;
    std::set<std::pair<Time, JobId>> m_computing;
    mutable Loads m_loads;
    std::optional<FlitTraffic> m_flits; ///< empty in the flow model
};

} // namespace toroscope
