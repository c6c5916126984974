#pragma once

#include <optional>

namespace toroscope {

struct Estimate {
    double mean = 0;
    std::optional<double> halfWidth; ///< of the 95% interval; one value has none
    int count = 0;
};

/// The mean and spread of independent values, by Welford's method.
class Sample {
public:
    void add(double value);
    int count() const { return m_count; }
    /// By Student's t. Empty with no values.
    std::optional<Estimate> estimate() const;
    /// The chance of a mean this far from zero, were the true mean zero. 1 below two values.
    double pValue() const;

private:
    double standardError() const;

    int m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

} // namespace toroscope
