#pragma once

#include "core/engine/timeline.h"

#include <benchmark/benchmark.h>

#include <functional>

namespace toroscope::bench {

/// The SDSC log at scale 4 and load 1, or as many synthetic jobs when it is absent, with further
/// `settings` as lines of TOML. Labels the benchmark with which it is. Reading the log and building
/// the wiring tables happen here, and not in the run.
RunSetupPtr standardRun(benchmark::State& state, const std::string& settings = "");

/// A copy whose workload is the first `jobs` of this one's, `times` over, end to end.
RunSetupPtr withJobs(const RunSetup& setup, std::size_t jobs, int times = 1);

double cpuSeconds(const std::function<void()>& work);
/// For `runToEnd`, keeping no steps.
double batchSeconds(const RunSetupPtr& setup);
double heapMegabytes();

/// Registers a benchmark that runs once, and reports its figures as counters.
#define TOROSCOPE_BENCHMARK(name) BENCHMARK(name)->Iterations(1)->Unit(benchmark::kMillisecond)

} // namespace toroscope::bench
