#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/studies/experiment/sweep_report.h"

#include <algorithm>

namespace toroscope::sweep {
namespace {

std::vector<std::string> distinctVersions(std::span<const RunRecordPtr> runs) {
    std::vector<std::string> versions;
    for (const RunRecordPtr& run : runs)
        if (std::ranges::count(versions, run->version) == 0) versions.push_back(run->version);
    std::ranges::sort(versions);
    return versions;
}

std::vector<RunRecordPtr> everyCountedRun(const Results& results) {
    std::vector<RunRecordPtr> runs;
    for (std::size_t point = 0; point < results.experiment().pointCount(); ++point)
        std::ranges::copy(results.runsOf(point), std::back_inserter(runs));
    return runs;
}

} // namespace

std::string versionsOf(std::span<const RunRecordPtr> runs) {
    if (runs.empty()) return TOROSCOPE_VERSION;
    return firstFew(distinctVersions(runs),
                    [](const std::string& version) { return printable(version); });
}

std::string versionsOf(const Results& results) {
    return versionsOf(everyCountedRun(results));
}

std::optional<std::string> mixedVersionsWarning(const Results& results) {
    const std::vector<RunRecordPtr> runs = everyCountedRun(results);
    if (distinctVersions(runs).size() < 2) return std::nullopt;
    return "the runs were made by versions " + versionsOf(runs) +
           " of Toroscope, whose results may differ; to compare like with like, run them all "
           "afresh";
}

} // namespace toroscope::sweep
