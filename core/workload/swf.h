#pragma once

#include "core/workload/job_log.h"

#include <filesystem>
#include <stop_token>

namespace toroscope {

/// Reads the Standard Workload Format, plain or gzip. Throws InputError, or Cancelled.
JobLog readSwf(const std::filesystem::path& path, const std::stop_token& stop = {});

} // namespace toroscope
