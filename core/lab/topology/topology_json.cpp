#include "core/lab/topology/routing.h"
#include "core/lab/topology/topology_report.h"
#include "core/report/json_values.h"

#include <fmt/format.h>

#include <string>

namespace toroscope::topology {
namespace {

template <typename Value>
ReportJson orNull(const std::optional<Value>& value) {
    return value ? ReportJson(*value) : ReportJson();
}

/// A load's last digits are rounding errors, and would make 32 read as 31.99999999999999.
ReportJson loadJson(std::optional<double> load) {
    return load ? ReportJson::parse(fmt::format("{:.11e}", *load)) : ReportJson();
}

ReportJson linkNames(const Interconnect& network, std::span<const int> links) {
    ReportJson names = ReportJson::array();
    for (const int link : links)
        names.push_back(network.linkName(link));
    return names;
}

ReportJson nodeNames(const Interconnect& network, std::span<const int> nodes) {
    ReportJson names = ReportJson::array();
    for (const int node : nodes)
        names.push_back(node == kNone ? ReportJson() : ReportJson(network.nodeName(node)));
    return names;
}

ReportJson tableObject(const Interconnect& network, const RoutingTable& table) {
    const TableCheck check = checkTable(network.working(), table);
    ReportJson object;
    for (const auto& row : table)
        object["next_hops"].push_back(nodeNames(network, row));
    object["undelivered"] = check.undelivered;
    object["all_shortest"] = check.faults.empty();
    object["max_link_load"] = check.undelivered == 0 ? ReportJson(check.maxLoad) : ReportJson();
    return object;
}

ReportJson accountObject(const Account& account) {
    const Interconnect& network = account.network;
    const Figures& figures = account.figures;
    const auto& distances = figures.distances;
    ReportJson object;
    object["topology"] = network.spec().text;
    object["nodes"] = figures.nodes;
    object["terminals"] = figures.terminals;
    object["processors"] = orNull(figures.processors);
    object["links"] = figures.links;
    object["failed_links"] = linkNames(network, network.failed());
    object["connected"] = figures.pieces == 1;
    object["degree"] = figures.maxDegree;
    object["min_degree"] = figures.minDegree;
    object["diameter"] = distances ? ReportJson(distances->diameter) : ReportJson();
    object["mean_distance"] = distances ? ReportJson(distances->mean()) : ReportJson();
    object["distance_sum"] = distances ? ReportJson(distances->sum) : ReportJson();
    object["max_link_load"] = loadJson(figures.maxLoad);
    if (const auto& plain = figures.untwisted) {
        object["twist_gain"] = loadJson(figures.twistGain());
        object["untwisted"] = {{"diameter", plain->distances.diameter},
                               {"mean_distance", plain->distances.mean()},
                               {"max_link_load", loadJson(plain->maxLoad)}};
    }
    object["bisection"] = ReportJson::array({figures.bisection->low, figures.bisection->high});
    if (account.listsCut)
        object["cut"] = linkNames(network, cutLinks(network.working(), figures.bisection->witness));
    if (const auto& ends = account.routeEnds) {
        const auto route = shortestRoute(network.working(), ends->first, ends->second);
        object["route"] = route ? nodeNames(network, route->nodes) : ReportJson();
    }
    if (const auto table = routingTableOf(network.spec()))
        object["routing_table"] = tableObject(network, *table);
    if (account.search) {
        const SearchResult& result = account.search->second;
        object["search"]["generators"] = result.best.generators;
        object["search"]["tried"] = result.tried;
        object["search"]["proven"] = result.proven;
    }
    for (const PublishedFigure& figure : publishedFor(network))
        object["published"].push_back(
            {{"figure", figure.figure}, {"published", figure.value}, {"remark", figure.remark}});
    if (const auto note = whyMissing(network, figures)) object["note"] = *note;
    return object;
}

} // namespace

std::string accountsJson(std::span<const Account> accounts, std::span<const Erratum> errata) {
    ReportJson document = ReportJson::object();
    for (const Account& account : accounts) {
        if (accounts.size() == 1)
            document = accountObject(account);
        else
            document["topologies"].push_back(accountObject(account));
    }
    for (const Erratum& erratum : errata)
        document["errata"].push_back({{"figure", erratum.subject},
                                      {"ours", erratum.ours},
                                      {"published", erratum.published},
                                      {"remark", erratum.remark}});
    return jsonDocument(document);
}

} // namespace toroscope::topology
