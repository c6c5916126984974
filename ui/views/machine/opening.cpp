#include "ui/views/machine/opening.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kOpeningMs = 600;
constexpr double kMovingMs = 900;
constexpr double kRollingMs = 2200;
/// Going back is not what the user came to watch.
constexpr double kHaste = 2.5;

/// How long it takes to get there from the jobs' level.
double depthOf(const Opening& opening) {
    return opening.openness * kOpeningMs + std::min(opening.unfolding, 1.0) * kMovingMs +
           std::max(opening.unfolding - 1, 0.0) * kRollingMs;
}

Opening atDepth(Level level, double depth) {
    return {level, std::clamp(depth / kOpeningMs, 0.0, 1.0),
            std::clamp((depth - kOpeningMs) / kMovingMs, 0.0, 1.0) +
                std::clamp((depth - kOpeningMs - kMovingMs) / kRollingMs, 0.0, 1.0)};
}

} // namespace

Opening openingFor(const SceneOptions& options) {
    if (options.unfold != Unfold::No)
        return {Level::Job, 1, options.unfold == Unfold::Flat ? 1.0 : 2.0};
    return {options.level, options.level == Level::Jobs ? 0.0 : 1.0};
}

LevelChange::LevelChange(const Opening& from, const Opening& to) : m_from(from), m_to(to) {
    const double shared = from.level == to.level ? std::min(depthOf(from), depthOf(to)) : 0;
    m_closing = (depthOf(from) - shared) / kHaste;
    m_length = m_closing + depthOf(to) - shared;
}

Opening LevelChange::at(double share) const {
    if (share >= 1) return m_to;
    const double time = share * m_length;
    if (time < m_closing) return atDepth(m_from.level, depthOf(m_from) - time * kHaste);
    return atDepth(m_to.level, depthOf(m_to) - (m_length - time));
}

} // namespace toroscope
