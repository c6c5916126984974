#include "core/base/table/dates.h"
#include "core/scenario/prepare.h"
#include "tests/bench/core_measure.h"
#include "tests/support/scenario_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <malloc.h>
#include <sstream>

namespace toroscope::bench {
namespace {

constexpr int kImportedJobs = 1'000'000;

/// Some submit times step back, as in real logs, so that the records must be sorted.
int importedSubmit(int job) {
    return job * 30 + (job % 7 == 0 ? 100 : 0);
}

template <typename Line>
std::filesystem::path millionJobFile(const test::TempFolder& folder, std::string_view top,
                                     Line line, std::string_view bottom = {}) {
    auto path = folder / "jobs";
    std::ofstream out(path);
    out << top;
    for (int job = 1; job <= kImportedJobs; ++job)
        out << line(job, 60 + job % 3500, 1 + job % 64);
    out << bottom;
    return path;
}

/// A line of /proc/self/status.
double residentMegabytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;)
        if (word == key) status >> kilobytes;
    return kilobytes * 1024 / 1e6;
}

/// From the file to a run that is ready to start.
void measureImport(benchmark::State& state, const std::filesystem::path& path) {
    Scenario scenario = test::scenarioOf("load = 1");
    test::setupOf(scenario); // builds the wiring tables
    scenario.settings.set("workload", path.string());
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5"; // resets the peak
    const double before = residentMegabytes("VmRSS:");
    for ([[maybe_unused]] auto once : state) {
        LogCache logs;
        state.counters["cpu_s"] = cpuSeconds([&] {
            state.counters["jobs"] =
                static_cast<double>(prepareRun(scenario, logs).setup->workload->jobs.size());
        });
    }
    state.counters["peak_MB"] = residentMegabytes("VmHWM:") - before;
    state.counters["file_MB"] = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
}

void loadMillionSwf(benchmark::State& state) {
    const test::TempFolder folder;
    const auto path = millionJobFile(folder, "; MaxProcs: 512\n", [](int job, int run, int size) {
        return fmt::format(
            "{:8} {:10} {:6} {:6} {:4}  -1  -1 {:4} {:6}  -1  1  17  3  -1  1 -1 -1 -1\n", job,
            importedSubmit(job), job % 900, run, size, size, 2 * run);
    });
    measureImport(state, path);
    // The plain way: a stream for each line, and neither sorting nor shapes.
    state.counters["plain_cpu_s"] = cpuSeconds([&] {
        std::ifstream in(path);
        std::vector<std::array<double, 9>> records;
        for (std::string line; std::getline(in, line);) {
            std::istringstream fields(line);
            for (double& field : records.emplace_back())
                fields >> field;
        }
        benchmark::DoNotOptimize(records);
    });
}
TOROSCOPE_BENCHMARK(loadMillionSwf);

void loadMillionSacct(benchmark::State& state) {
    const test::TempFolder folder;
    const auto line = [](int job, int run, int size) {
        const std::string date =
            dateText(std::chrono::year(2024) / 1 / 1, std::chrono::seconds(importedSubmit(job)));
        return fmt::format(
            "{0}|model-{1}|{2}|{2}|00:{3:02}:{4:02}|1-00:00:00|{1}|nid[{5:05}-{6:05}]\n", job, size,
            date, run / 60, run % 60, job % 128 * 64, job % 128 * 64 + size - 1);
    };
    measureImport(
        state, millionJobFile(
                   folder, "JobID|JobName|Submit|Start|Elapsed|Timelimit|NNodes|NodeList\n", line));
}
TOROSCOPE_BENCHMARK(loadMillionSacct);

void loadMillionBatsim(benchmark::State& state) {
    const test::TempFolder folder;
    const auto line = [](int job, int run, int size) {
        return fmt::format(R"({}{{"id":{},"subtime":{},"walltime":{},"res":{},"profile":"p"}})",
                           job > 1 ? "," : "", job, importedSubmit(job), run, size);
    };
    measureImport(
        state, millionJobFile(folder, R"({"jobs":[)", line, R"(],"profiles":{"p":{"delay":60}}})"));
}
TOROSCOPE_BENCHMARK(loadMillionBatsim);

} // namespace
} // namespace toroscope::bench
