#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lab/topology/routing.h"
#include "core/lab/topology/topology_report.h"
#include "core/report/text_page.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope::topology {
namespace {

void addRoutingTable(TextPage& page, const Interconnect& network, const RoutingTable& table) {
    std::vector<TextPage::Row> rows{{""}};
    for (int node = 0; node < std::ssize(table); ++node) {
        rows.front().push_back(network.nodeName(node));
        rows.push_back({network.nodeName(node) + " |"});
        for (const int next : table[node])
            rows.back().push_back(next == kNone ? "-" : network.nodeName(next));
    }
    page.heading(titleOf(network) + ": next hop, from the row's node towards the column's");
    page.table(rows, std::string(table.size() + 1, '>'));
    page.paragraph(tableCheckText(network, checkTable(network.working(), table)));
}

void addRoute(TextPage& page, const Interconnect& network, int from, int to) {
    const auto route = shortestRoute(network.working(), from, to);
    if (!route) {
        page.paragraph(
            fmt::format("No path joins {} and {}.", network.nodeName(from), network.nodeName(to)));
        return;
    }
    std::string path;
    for (const int node : route->nodes)
        path += (path.empty() ? "" : " → ") + network.nodeName(node);
    page.paragraph(fmt::format("Route: {} ({}; shortest paths: {}).", path,
                               counted(std::ssize(route->links), "hop"), route->pathCount));
}

void addDetails(TextPage& page, const Account& account) {
    const Interconnect& network = account.network;
    page.heading(titleOf(network));
    if (network.spec().preset) page.paragraph(network.spec().preset->description);
    if (account.search) page.paragraph(searchText(account.search->first, account.search->second));
    if (account.figures.pieces > 1) page.paragraph(*whyMissing(network, account.figures));
    if (const std::string twist = twistText(account.figures); !twist.empty()) page.paragraph(twist);
    page.paragraph("Bisection: " + bisectionText(network.spec(), *account.figures.bisection));
    if (account.listsCut) {
        std::string names = "Cut:";
        for (const int link : cutLinks(network.working(), account.figures.bisection->witness))
            names += ' ' + network.linkName(link);
        page.paragraph(names);
    }
    for (const PublishedFigure& figure : publishedFor(network))
        page.paragraph(fmt::format("{}: {}", figure.figure, figure.remark));
    if (const auto& ends = account.routeEnds) addRoute(page, network, ends->first, ends->second);
    if (const auto table = routingTableOf(network.spec())) addRoutingTable(page, network, *table);
}

} // namespace

std::vector<std::pair<const FigureRow*, std::vector<std::string>>>
sideBySide(std::span<const Account> accounts) {
    std::vector<std::pair<const FigureRow*, std::vector<std::string>>> rows;
    for (const FigureRow& row : figureRows()) {
        const auto has = [&](const Account& each) { return !row.text(each.figures).empty(); };
        if (row.optional && std::ranges::none_of(accounts, has)) continue;
        rows.emplace_back(&row, std::vector<std::string>());
        for (const Account& account : accounts) {
            std::string text = row.text(account.figures);
            if (const auto value = row.value(account.figures); text.empty() && value)
                text = withCommas(static_cast<std::int64_t>(*value));
            if (text.empty()) text = account.figures.complete ? "-" : "…";
            for (const PublishedFigure& figure : publishedFor(account.network))
                if (figure.figure == row.label)
                    text += fmt::format(" (published {})", figure.value);
            rows.back().second.push_back(std::move(text));
        }
    }
    return rows;
}

std::string titleOf(const Interconnect& network) {
    if (network.failed().empty()) return network.spec().title;
    return network.spec().title + " less " + counted(std::ssize(network.failed()), "link");
}

std::string accountsText(std::span<const Account> accounts, std::span<const Erratum> errata) {
    TextPage page;
    if (!accounts.empty()) {
        std::vector<TextPage::Row> rows{{""}};
        for (const Account& account : accounts)
            rows.front().push_back(titleOf(account.network));
        for (auto& [row, cells] : sideBySide(accounts)) {
            cells.emplace(cells.begin(), row->label);
            rows.push_back(std::move(cells));
        }
        page.table(rows, '<' + std::string(accounts.size(), '>'));
    }
    for (const Account& account : accounts)
        addDetails(page, account);
    for (const Erratum& erratum : errata) {
        page.heading(erratum.subject);
        page.paragraph(fmt::format("Ours is {}; published, {}. {}", erratum.ours, erratum.published,
                                   erratum.remark));
    }
    return page.text();
}

} // namespace toroscope::topology
