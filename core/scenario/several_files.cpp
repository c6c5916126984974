#include "core/scenario/several_files.h"

#include "core/base/text.h"
#include "core/engine/replay/replay.h"
#include "core/machine/slurm/topology_file.h"
#include "core/scenario/scenario_file.h"
#include "core/workload/log_preview.h"

#include <algorithm>

namespace toroscope {
namespace {

/// What a replay heeds only after a takeover, or never.
constexpr std::array kIdleInAReplay{"allocator-command", "segment",    "scheduler",
                                    "scheduler-command", "decisions",  "reservations",
                                    "queue-order",       "half-life",  "preempt",
                                    "queue-priorities",  "defragment", "migration-time",
                                    "on-overrun",        "scale",      "load"};

/// A pipe can be read only once.
bool isPlainFile(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_regular_file(path, missing);
}

bool hasStartsAndNodes(const std::filesystem::path& log, const Override* columns) {
    const ColumnMap map =
        columns ? blaming(columns->origin, [&] { return ColumnMap::parse(columns->text); })
                : ColumnMap();
    const LogPreview preview = previewLog(log, map);
    const LogLayout& layout = preview.layout;
    // Each kind of accounting that is no table has both.
    if (preview.choosesOnlySize) return true;
    return layout.column(LogField::Nodes) &&
           (layout.column(LogField::Start) ||
            (layout.format == LogFormat::Sacct && layout.column(LogField::End)));
}

} // namespace

bool isTopologyFile(const std::filesystem::path& path) {
    return isPlainFile(path) && lowerCase(path.extension().string()) != ".toml" &&
           holdsTopology(path);
}

CombinedFiles combineFiles(std::span<const std::filesystem::path> files,
                           std::span<const Override> flags) {
    const auto flag = [&](std::string_view name) {
        const auto found = std::ranges::find(flags, name, &Override::name);
        return found == flags.end() ? nullptr : &*found;
    };
    CombinedFiles combined{files.front()};
    if (files.size() > 1) {
        const auto topology = std::ranges::find_if(files, isTopologyFile);
        const std::filesystem::path& other = files[topology == files.begin() ? 1 : 0];
        if (topology == files.end() || files.size() > 2 || isTopologyFile(other))
            throw InputError("unexpected argument " + inQuotes(files.back().string()) +
                             (isPlainFile(files.back()) ? "" : ", which is not a file") +
                             "; only one Slurm topology file can go with a log or a scenario");
        combined = {other, {{"topology-file", topology->string(), {topology->string()}}}};
    }
    if ((files.size() > 1 || flag("topology-file")) && isPlainFile(combined.file) &&
        !flag("workload") && openScenario(combined.file).isBareLog) {
        const bool simulates =
            !flag("takeover") && !flag("takeover-at") && std::ranges::any_of(kIdleInAReplay, flag);
        const Origin origin{combined.file.string()};
        if (!flag("allocator") && !simulates && hasStartsAndNodes(combined.file, flag("columns"))) {
            combined.overrides.push_back({"allocator", std::string(kAsLogged), origin});
        } else if (!flag("allocator") || flag("allocator")->text != kAsLogged) {
            combined.overrides.push_back({"scale", "1", origin});
        }
    }
    combined.overrides.insert(combined.overrides.end(), flags.begin(), flags.end());
    return combined;
}

} // namespace toroscope
