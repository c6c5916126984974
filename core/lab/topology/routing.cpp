#include "core/lab/topology/routing.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lab/topology/path_count.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace toroscope::topology {

std::optional<Route> shortestRoute(const Graph& graph, int from, int to) {
    Sweep sweep(graph);
    sweep.from(to);
    const std::vector<int>& left = sweep.hops();
    if (left[from] == kNone) return std::nullopt;

    Route route{.nodes = {from}};
    while (route.nodes.back() != to) {
        const int node = route.nodes.back();
        const auto arcs = graph.arcsOf(node);
        const Arc next =
            *std::ranges::find_if(arcs, [&](const Arc& arc) { return left[arc.to] < left[node]; });
        route.nodes.push_back(next.to);
        route.links.push_back(next.link);
    }
    const std::vector<int> gone = hopsFrom(graph, from);
    for (const int node : sweep.order()) {
        if (node == to || gone[node] + left[node] != left[from]) continue;
        for (const Arc& arc : graph.arcsOf(node))
            if (left[arc.to] < left[node] && arc.link != route.links[gone[node]])
                route.otherLinks.push_back(arc.link);
    }
    std::vector<PathCount> paths;
    countPaths(graph, sweep, paths);
    route.pathCount = paths[from].value() < 1e15
                          ? withCommas(std::llround(paths[from].value()))
                          : fmt::format("about 10^{:.0f}", paths[from].log10());
    return route;
}

std::optional<RoutingTable> routingTableOf(const Spec& spec) {
    // As quoted from Kuonen and Gruber, with labels from 1.
    constexpr std::array<std::string_view, 8> kSwissT1{"-2244688", "1-375375", "22-44688",
                                                       "173-5773", "4244-668", "13375-71",
                                                       "828466-8", "1533517-"};
    if (spec.text != "swiss-t1") return std::nullopt;
    RoutingTable table;
    for (const std::string_view row : kSwissT1) {
        table.emplace_back();
        for (const char label : row)
            table.back().push_back(label == '-' ? kNone : label - '1');
    }
    return table;
}

TableRoute followTable(const Graph& graph, const RoutingTable& table, int from, int to) {
    using enum TableRoute::Verdict;
    TableRoute route{.from = from, .to = to, .verdict = Shortest, .nodes = {from}};
    for (int node = from; node != to && route.verdict == Shortest; node = route.nodes.back()) {
        const int next = table[node][to];
        const int link = graph.linkBetween(node, next);
        if (link == kNone)
            route.verdict = NoLink;
        else
            route.links.push_back(link);
        if (link != kNone && std::ranges::count(route.nodes, next) > 0) route.verdict = Loops;
        route.nodes.push_back(next);
    }
    if (route.verdict == Shortest && std::ssize(route.links) > hopsFrom(graph, from)[to])
        route.verdict = Longer;
    return route;
}

std::string tableRouteText(const Interconnect& network, const TableRoute& route) {
    std::string text;
    for (const int node : route.nodes)
        text += (text.empty() ? "" : " → ") + network.nodeName(node);
    switch (route.verdict) {
    case TableRoute::Verdict::Shortest: break;
    case TableRoute::Verdict::Longer: return text + ", which is not a shortest path";
    case TableRoute::Verdict::NoLink: return text + ", but no working link makes the last hop";
    case TableRoute::Verdict::Loops: return text + ", and round again for ever";
    }
    return text;
}

TableCheck checkTable(const Graph& graph, const RoutingTable& table) {
    using enum TableRoute::Verdict;
    TableCheck check;
    std::vector<std::array<int, 2>> carried(graph.links().size());
    for (int from = 0; from < graph.terminalCount(); ++from) {
        for (int to = 0; to < graph.terminalCount(); ++to) {
            if (from == to) continue;
            const TableRoute route = followTable(graph, table, from, to);
            ++check.routes;
            if (route.verdict != Shortest) check.faults.push_back(route);
            if (route.verdict == NoLink || route.verdict == Loops) {
                ++check.undelivered;
                continue;
            }
            for (std::size_t hop = 0; hop < route.links.size(); ++hop)
                ++carried[route.links[hop]][route.nodes[hop] < route.nodes[hop + 1] ? 0 : 1];
        }
    }
    for (const auto& [up, down] : carried) {
        check.loads.push_back(std::max(up, down));
        check.meanLoad += up + down;
    }
    check.maxLoad = std::ranges::max(check.loads);
    check.meanLoad /= 2 * std::max(graph.workingLinkCount(), 1);
    return check;
}

std::string tableCheckText(const Interconnect& network, const TableCheck& check) {
    std::string text = fmt::format("All {} routes arrive by shortest paths.", check.routes);
    if (!check.faults.empty()) {
        const TableRoute& first = check.faults.front();
        text = fmt::format(
            "Of {} routes, {} cannot arrive and {} would take a detour. From {} to {}: {}.",
            check.routes, check.undelivered, std::ssize(check.faults) - check.undelivered,
            network.nodeName(first.from), network.nodeName(first.to),
            tableRouteText(network, first));
    }
    if (check.undelivered > 0) return text;
    std::vector<std::string> busiest;
    for (int link = 0; link < std::ssize(check.loads); ++link)
        if (check.loads[link] == check.maxLoad) busiest.push_back(network.linkName(link));
    std::ranges::sort(busiest);
    text += fmt::format(" The greatest load is {}, on {}. The mean is {:.4g}", check.maxLoad,
                        firstFew(busiest, std::identity(), 8), check.meanLoad);
    const bool unbeatable = check.faults.empty() && check.maxLoad < check.meanLoad + 1;
    return text + (unbeatable ? ", so no table can do better." : ".");
}

} // namespace toroscope::topology
