#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace toroscope::latency {

struct Measurement {
    double bytes = 0;
    double microseconds = 0; ///< one way, and above 0
};

/// Which errors the fit makes least.
enum class Weighting {
    Absolute, ///< in µs: ordinary least squares, which the largest messages rule
    Relative, ///< as shares of the measured times
};

/// T = α + βK
struct LineFit {
    double alpha = 0; ///< µs
    double beta = 0;  ///< µs per byte
    /// Standard errors. Two measurements have none.
    std::optional<double> alphaError;
    std::optional<double> betaError;
    double rSquared = 0;  ///< weighted as the fit is
    double worstMiss = 0; ///< as a share of the measured time
    double worstMissBytes = 0;
    std::vector<std::string> doubts; ///< reasons not to trust it

    double at(double bytes) const { return alpha + beta * bytes; }
    /// The size at which half of the time is start-up.
    double halfRateBytes() const { return alpha / beta; }
};

/// Throws InputError unless there are two sizes, and the time grows with size.
LineFit fitLine(std::span<const Measurement> measurements,
                Weighting weighting = Weighting::Absolute);

} // namespace toroscope::latency
