#pragma once

#include "core/lab/topology/interconnect.h"

namespace toroscope::topology {

struct Route {
    std::vector<int> nodes;      ///< one shortest path, with both ends
    std::vector<int> links;      ///< its links, in order
    std::vector<int> otherLinks; ///< those of the other shortest paths
    std::string pathCount;       ///< "6", or "about 10^94"
};

/// It takes links in the order of their numbers, which in a mesh or torus is dimension order.
/// Empty if there is no path.
std::optional<Route> shortestRoute(const Graph& graph, int from, int to);

/// The next hop, by current node and then by destination; kNone on the diagonal.
using RoutingTable = std::vector<std::vector<int>>;

/// The table that the machine routes by, if it is known: Swiss-T1's.
std::optional<RoutingTable> routingTableOf(const Spec& spec);

struct TableRoute {
    enum class Verdict { Shortest, Longer, NoLink, Loops };

    int from;
    int to;
    Verdict verdict;
    std::vector<int> nodes; ///< as far as it gets; for NoLink, with the node that it cannot reach
    std::vector<int> links;
};

TableRoute followTable(const Graph& graph, const RoutingTable& table, int from, int to);
/// "1 → 2 → 3", and what is wrong with it.
std::string tableRouteText(const Interconnect& network, const TableRoute& route);

struct TableCheck {
    int routes = 0;
    std::vector<TableRoute> faults; ///< all that are not shortest
    int undelivered = 0;
    std::vector<int> loads; ///< by link, in its busier direction, from the routes that arrive
    int maxLoad = 0;
    double meanLoad = 0; ///< over both directions of the working links
};

TableCheck checkTable(const Graph& graph, const RoutingTable& table);
/// The check's verdict in a few sentences.
std::string tableCheckText(const Interconnect& network, const TableCheck& check);

} // namespace toroscope::topology
