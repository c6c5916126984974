#include "app/cli/sweep_outputs.h"

#include "app/cli/json_option.h"
#include "app/cli/output_file.h"
#include "app/cli/scenario_options.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/experiment/sweep_report.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

bool isDeviceOrPipe(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_other(path, missing);
}

void writeSweepFile(const char* flag, const std::filesystem::path& path, const std::string& text,
                    bool last) {
    if (!isDeviceOrPipe(path)) {
        writeAtomically(path, text);
    } else if (last) {
        std::vector<std::filesystem::path> none;
        OutputFile(flag, path, none).write([&](std::ostream& out) { out << text; });
    }
}

} // namespace

std::filesystem::path csvPathFrom(const std::string& name) {
    std::filesystem::path path = name;
    if (const std::string kind = lowerCase(path.extension().string());
        kind == ".svg" || kind == ".pdf" || kind == ".png")
        throw InputError("this writes CSV, not a chart; for a chart, write the experiment with "
                         "sweep --save F.toml and open that in the window");
    return path;
}

void SweepOutputs::addTo(std::vector<Option>& options) {
    options.push_back({.name = "--out",
                       .valueName = "F.csv",
                       .help = "Write a row for each point.",
                       .take = [this](const std::string& path) { points = csvPathFrom(path); }});
    options.push_back({.name = "--runs-out",
                       .valueName = "F.csv",
                       .help = "Write a row for each run, with the command that repeats it.",
                       .take = [this](const std::string& path) { runs = csvPathFrom(path); }});
    options.push_back(jsonOption(json));
}

void SweepOutputs::check(std::vector<std::filesystem::path> inUse) const {
    std::optional<OutputFile> first;
    std::optional<OutputFile> second;
    if (points && !isDeviceOrPipe(*points)) first.emplace("--out", *points, inUse);
    if (runs && !isDeviceOrPipe(*runs)) second.emplace("--runs-out", *runs, inUse);
}

void SweepOutputs::writeFiles(const sweep::Results& results, bool last) const {
    if (points) writeSweepFile("--out", *points, sweep::pointsCsv(results), last);
    if (runs) writeSweepFile("--runs-out", *runs, sweep::runsCsv(results), last);
}

void SweepOutputs::finish(const sweep::Results& results) const {
    writeFiles(results, true);
    printWarnings(sweep::sweepWarnings(results));
    std::cout << (json ? sweep::sweepJson(results) : sweep::sweepTable(results)) << std::flush;
    const auto failures = sweep::sweepFailures(results);
    for (const std::string& failure : failures)
        std::cerr << "failed: " << failure << '\n';
    if (!failures.empty())
        throw InputError(fmt::format("{} of the {} points failed", failures.size(),
                                     results.experiment().pointCount()));
}

} // namespace toroscope::cli
