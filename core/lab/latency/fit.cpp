#include "core/lab/latency/fit.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace toroscope::latency {
namespace {

std::vector<std::string> doubtsAbout(const LineFit& fit, Weighting weighting) {
    constexpr double kLargeMiss = 0.25;
    std::vector<std::string> doubts;
    if (!fit.betaError) {
        doubts.emplace_back("A line passes through any two points, so its quality is unknown.");
    } else if (fit.beta < 2 * *fit.betaError) {
        doubts.emplace_back("β is lost in the noise. Measure larger messages.");
    }
    if (fit.alpha < 0) doubts.emplace_back("α is below 0, which no start-up time can be.");
    if (fit.worstMiss > kLargeMiss)
        doubts.push_back(fmt::format(
            "The line misses by {:.0f}% at {} bytes. {}", 100 * fit.worstMiss,
            withCommas(std::llround(fit.worstMissBytes)),
            weighting == Weighting::Absolute
                ? "The largest messages rule this fit: try relative errors, or fewer sizes."
                : "The protocol may change with size: try fewer sizes."));
    return doubts;
}

} // namespace

LineFit fitLine(std::span<const Measurement> measurements, Weighting weighting) {
    if (std::ranges::adjacent_find(measurements, std::not_equal_to{}, &Measurement::bytes) ==
        measurements.end())
        throw InputError("a fit needs measurements of at least two message sizes");
    const auto sumOf = [&](const auto& term) {
        double sum = 0;
        for (const auto& [bytes, time] : measurements)
            sum += term(bytes, time) / (weighting == Weighting::Relative ? time * time : 1);
        return sum;
    };
    const auto squared = [](double value) { return value * value; };
    // Sums about the means, since raw sums of squares lose α when the sizes are large.
    const double weight = sumOf([](double, double) { return 1.0; });
    const double meanBytes = sumOf([](double bytes, double) { return bytes; }) / weight;
    const double meanTime = sumOf([](double, double time) { return time; }) / weight;
    const double spread = sumOf([&](double bytes, double) { return squared(bytes - meanBytes); });
    const double variation = sumOf([&](double, double time) { return squared(time - meanTime); });

    LineFit fit;
    fit.beta =
        sumOf([&](double bytes, double time) { return (bytes - meanBytes) * (time - meanTime); }) /
        spread;
    // Equal times can leave a slope of rounding errors.
    const bool grows = fit.beta * std::sqrt(spread / weight) > 1e-12 * meanTime;
    if (!grows)
        throw InputError("the times do not grow with the size, so no β fits; check the columns, "
                         "or measure larger messages");
    fit.alpha = meanTime - fit.beta * meanBytes;

    const double residue =
        sumOf([&](double bytes, double time) { return squared(time - fit.at(bytes)); });
    fit.rSquared = 1 - residue / variation;
    if (measurements.size() > 2) {
        const double variance = residue / static_cast<double>(measurements.size() - 2);
        fit.betaError = std::sqrt(variance / spread);
        fit.alphaError = std::sqrt(variance * (1 / weight + squared(meanBytes) / spread));
    }
    for (const auto& [bytes, time] : measurements) {
        const double miss = std::abs(fit.at(bytes) - time) / time;
        if (miss < fit.worstMiss) continue;
        fit.worstMiss = miss;
        fit.worstMissBytes = bytes;
    }
    fit.doubts = doubtsAbout(fit, weighting);
    return fit;
}

} // namespace toroscope::latency
