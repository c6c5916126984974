#include "core/studies/experiment/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace toroscope::sweep {

void Sample::add(double value) {
    const double fromOldMean = value - m_mean;
    m_mean += fromOldMean / ++m_count;
    m_squares += fromOldMean * (value - m_mean);
}

std::optional<Estimate> Sample::estimate() const {
    if (m_count == 0) return std::nullopt;
    if (m_count == 1) return Estimate{m_mean, std::nullopt, 1};
    // Long doubles differ between processors, and shards may run on several.
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const boost::math::students_t_distribution<double, InDoubles> student(m_count - 1);
    const double error = std::sqrt(m_squares / (m_count - 1) / m_count);
    return Estimate{m_mean, error == 0 ? 0 : quantile(student, 0.975) * error, m_count};
}

} // namespace toroscope::sweep
