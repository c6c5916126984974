#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/summary.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace toroscope::sweep {

/// A number that `run --json` prints. A dot in its name leads into an object: "capacity.used".
struct Metric {
    std::string name;
    std::string label;
    bool isShare = false; ///< from 0 to 1, and shown to people as a percentage
};

std::span<const Metric> metricTable();
/// Throws InputError, suggesting the nearest name.
std::size_t metricIndex(std::string_view name);

/// In the order of the table. A run may lack one, as a switched machine lacks a grid's.
using MetricValues = std::vector<std::optional<double>>;
MetricValues metricsOf(const RunSetup& setup, const Summary& summary);

/// For people: "82.7%", "12,345" or "3.142".
std::string metricText(const Metric& metric, double value);

} // namespace toroscope::sweep
