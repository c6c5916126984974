#pragma once

#include "core/engine/run_setup.h"
#include "core/engine/summary.h"

#include <nlohmann/json.hpp>

// What the JSON outputs have in common.

namespace toroscope {

using ReportJson = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
std::string jsonDocument(const ReportJson& json);
/// A number where every JSON reader gives the same digits back, and otherwise a string.
ReportJson jobIdJson(const std::string& name);
/// Null for no time, and for kNever.
ReportJson secondsJson(std::optional<Time> time);
ReportJson summaryObject(const RunSetup& setup, const Summary& summary);

} // namespace toroscope
