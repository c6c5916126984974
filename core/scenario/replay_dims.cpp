#include "core/scenario/replay_dims.h"

#include "core/base/cancelled.h"
#include "core/base/node_list.h"
#include "core/base/text.h"
#include "core/engine/replay/node_map.h"
#include "core/machine/names.h"
#include "core/scenario/machine_kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

constexpr std::size_t kMostListsTried = 500;

LoggedNodes nodesOfLog(const JobLog& log, const std::stop_token& stop) {
    LoggedNodes nodes;
    std::set<std::string> hosts;
    std::vector<std::vector<std::string>> hostLists;
    std::set<std::string_view> seen;
    for (const LogRecord& record : log.records) {
        throwIfStopped(stop);
        const LogDetail* detail = log.detailOf(record);
        if (detail == nullptr || !record.skipReason().empty() || detail->nodes.empty() ||
            !seen.insert(detail->nodes).second)
            continue;
        try {
            if (auto numbers = resourceNumbers(detail->nodes)) {
                for (const int number : *numbers)
                    nodes.count = std::max(nodes.count, std::min(number, kMaxUnits) + 1);
                if (seen.size() <= kMostListsTried) nodes.someLists.push_back(std::move(*numbers));
            } else {
                auto names = hostNames(detail->nodes);
                for (const std::string& name : names)
                    hosts.insert(lowerCase(name));
                if (seen.size() <= kMostListsTried) hostLists.push_back(std::move(names));
            }
        } catch (const InputError&) {
            continue; // the replay meets it again, and says where
        }
        if (std::ssize(hosts) > kMaxUnits) break;
    }
    nodes.count = std::max(nodes.count, static_cast<int>(hosts.size()));
    const NodeMap map = NodeMap::inNameOrder({hosts.begin(), hosts.end()});
    for (const auto& names : hostLists) {
        auto& numbers = nodes.someLists.emplace_back();
        for (const std::string& name : names)
            numbers.push_back(map.unitOf(name).value());
    }
    return nodes;
}

Dims dimsOfReplay(Scenario& scenario, const JobLog* log, const std::stop_token& stop) {
    const std::string map = scenario.text("node-map");
    if (std::error_code unknown; std::filesystem::exists(map, unknown))
        return dimsOfNodeMap(map, stop);
    // Any machine will do to be told of a missing map, or of a log with no nodes.
    if (log == nullptr || !map.empty()) return {1};
    const LoggedNodes nodes = nodesOfLog(*log, stop);
    if (nodes.count == 0) return {1};
    if (const auto suits = kindOf(scenario).suitsLog;
        !scenario.settings.isSet("network") && suits != nullptr && !suits(nodes))
        scenario.settings.set("network", "flat");
    return blaming({scenario.logPath()->string()},
                   [&] { return kindOf(scenario).dimsToHold(nodes); });
}

} // namespace

void LoggedNodes::requireAtMost(int most) const {
    if (count <= most) return;
    throw InputError(fmt::format("the log names {} nodes, and this network has at most {}; replay "
                                 "it with network flat, or give dims and a node-map of the nodes "
                                 "to replay",
                                 withCommas(count), withCommas(most)));
}

Scenario sizedForReplay(const Scenario& scenario, const JobLog* log, const std::stop_token& stop) {
    Scenario sized = scenario;
    const Dims dims = dimsOfReplay(sized, log, stop);
    Settings& settings = sized.settings;
    settings.set("dims", dimsText(dims),
                 settings.originOf(settings.isSet("node-map") ? "node-map" : "workload"));
    return sized;
}

} // namespace toroscope
