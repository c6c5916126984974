#include "core/base/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace toroscope {
namespace {

// Long doubles differ between processors, and a sweep's shards may run on several.
using Student = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

} // namespace

void Sample::add(double value) {
    const double fromOldMean = value - m_mean;
    m_mean += fromOldMean / ++m_count;
    m_squares += fromOldMean * (value - m_mean);
}

double Sample::standardError() const {
    return std::sqrt(m_squares / (m_count - 1) / m_count);
}

std::optional<Estimate> Sample::estimate() const {
    if (m_count == 0) return std::nullopt;
    if (m_count == 1) return Estimate{m_mean, std::nullopt, 1};
    const double error = standardError();
    return Estimate{m_mean, error == 0 ? 0 : quantile(Student(m_count - 1), 0.975) * error,
                    m_count};
}

double Sample::pValue() const {
    if (m_count < 2 || m_mean == 0) return 1;
    const double error = standardError();
    return error == 0 ? 0 : 2 * cdf(Student(m_count - 1), -std::abs(m_mean) / error);
}

} // namespace toroscope
