#pragma once

#include "core/engine/run_setup.h"

namespace toroscope {

/// 1 − largest fit / free units, and 0 when none are free.
inline double fragmentationOf(int largestFit, int freeUnits) {
    return freeUnits == 0 ? 0 : 1 - static_cast<double>(largestFit) / freeUnits;
}

/// Finds the largest job that a run's allocator could place: of any shape, and a torus if most of
/// the workload's jobs are.
class FitGauge {
public:
    explicit FitGauge(const RunSetup& setup);

    std::optional<Placement> largestFit(const PartSet& available) const;
    double fragmentation(const PartSet& available) const;

private:
    /// Of no units if nothing fits.
    Request largestRequest(const PartSet& available) const;

    std::shared_ptr<const Machine> m_machine;
    AllocatorPtr m_allocator;
    std::vector<Request> m_requests; ///< largest first; none where jobs have no shapes
};

} // namespace toroscope
