#include "tests/bench/core_measure.h"

#include "core/engine/batch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario_text.h"

#include <ctime>
#include <malloc.h>

namespace toroscope::bench {

RunSetupPtr standardRun(benchmark::State& state, const std::string& settings) {
    Scenario scenario = test::scenarioOf("load = 1\n" + settings);
    if (const auto log = test::realLog(test::kSdscLog)) {
        scenario.settings.set("workload", log->string());
        scenario.settings.set("scale", "4");
        state.SetLabel("SDSC");
    } else {
        scenario.settings.set("jobs", "54034");
        scenario.settings.set("mean-run", "7200");
        state.SetLabel("synthetic, not SDSC");
    }
    return test::setupOf(scenario);
}

RunSetupPtr withJobs(const RunSetup& setup, std::size_t jobs, int times) {
    Workload workload = *setup.workload;
    const auto first = std::span(setup.workload->jobs).first(jobs);
    workload.jobs.clear();
    for (int copy = 0; copy < times; ++copy) {
        for (Job job : first) {
            job.submit += copy * (first.back().submit - first.front().submit);
            workload.jobs.push_back(std::move(job));
        }
    }
    workload.arriving = workload.jobs.size();
    auto changed = std::make_shared<RunSetup>(setup);
    changed->workload = std::make_shared<const Workload>(std::move(workload));
    return changed;
}

double cpuSeconds(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double batchSeconds(const RunSetupPtr& setup) {
    return cpuSeconds([&] { benchmark::DoNotOptimize(runToEnd(setup, Keep::SummaryOnly)); });
}

double heapMegabytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

} // namespace toroscope::bench
