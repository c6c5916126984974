#include "core/scenario/replay_dims.h"

#include "core/base/cancelled.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/replay/node_map.h"
#include "core/workload/node_list.h"
#include "core/workload/shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace toroscope {
namespace {

constexpr std::size_t kMostListsTried = 500;

struct LoggedNodes {
    int count = 0;
    std::vector<std::vector<int>> someLists; ///< of node numbers, as a replay would lay them out
};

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
                    nodes.count = std::max(nodes.count, std::min(number, kMaxFlatUnits) + 1);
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
        if (std::ssize(hosts) > kMaxFlatUnits) break;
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

bool isProductOfPositions(const std::vector<int>& nodes, const Dims& dims) {
    std::array<unsigned, kAxes> positions{};
    for (int node : nodes) {
        for (int axis = 0; axis < kAxes; node /= dims[axis++])
            positions[axis] |= 1U << node % dims[axis];
    }
    const auto [xs, ys, zs] = positions;
    return std::popcount(xs) * std::popcount(ys) * std::popcount(zs) == std::ssize(nodes);
}

/// A job on a switched machine is a product of positions, which tells how long the lines were.
Dims switchedDimsFor(const LoggedNodes& nodes) {
    Dims best;
    std::tuple<std::ptrdiff_t, int, int> bestRank;
    for (int box = 0; box < kMaxSide * kMaxSide * kMaxSide; ++box) {
        const Dims dims{box % kMaxSide + 1, box / kMaxSide % kMaxSide + 1,
                        box / kMaxSide / kMaxSide + 1};
        if (volumeOf(dims) < nodes.count) continue;
        const auto misfits = std::ranges::count_if(
            nodes.someLists, [&](const auto& list) { return !isProductOfPositions(list, dims); });
        const std::tuple rank{misfits, volumeOf(dims), std::reduce(dims.begin(), dims.end())};
        if (best.empty() || rank < bestRank) std::tie(best, bestRank) = std::tie(dims, rank);
    }
    return best;
}

bool suitsSwitchedMachine(const LoggedNodes& nodes) {
    if (nodes.count > kMaxSide * kMaxSide * kMaxSide) return false;
    return std::ranges::all_of(nodes.someLists, [dims = switchedDimsFor(nodes)](const auto& list) {
        return isProductOfPositions(list, dims);
    });
}

Dims dimsOfReplay(Scenario& scenario, const JobLog* log, const std::stop_token& stop) {
    const std::string map = scenario.text("node-map");
    if (std::error_code unknown; std::filesystem::exists(map, unknown))
        return dimsOfNodeMap(map, stop);
    // Any machine will do to be told of a missing map, or of a log with no nodes.
    if (log == nullptr || !map.empty()) return {1};
    const LoggedNodes nodes = nodesOfLog(*log, stop);
    if (nodes.count == 0) return {1};

    if (!scenario.settings.isSet("network") && !suitsSwitchedMachine(nodes))
        scenario.settings.set("network", "flat");
    const auto network = scenario.choice<Network>("network");
    if (network == Network::Flat) return {nodes.count};
    constexpr int kLongestGridSide = 64;
    const int side = isGrid(network) ? kLongestGridSide : kMaxSide;
    if (nodes.count > side * side * side)
        throw InputError({scenario.logPath()->string()},
                         fmt::format("the log names {} nodes, and a {} machine has at most {}; "
                                     "replay it with network flat, or give dims and a node-map "
                                     "of the nodes to replay",
                                     withCommas(nodes.count), scenario.text("network"),
                                     withCommas(side * side * side)));
    if (!isGrid(network)) return switchedDimsFor(nodes);
    return Shapes({side, side, side}, ShapeBias::Cubic).forSize(nodes.count);
}

} // namespace

Scenario sizedForReplay(const Scenario& scenario, const JobLog* log, const std::stop_token& stop) {
    Scenario sized = scenario;
    const Dims dims = dimsOfReplay(sized, log, stop);
    Settings& settings = sized.settings;
    settings.set("dims", dimsText(dims),
                 settings.originOf(settings.isSet("node-map") ? "node-map" : "workload"));
    return sized;
}

} // namespace toroscope
