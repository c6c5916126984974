#include "core/lab/design/design_report.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lab/design/errata.h"
#include "core/report/text_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <functional>

namespace toroscope::design {
namespace {

std::string roundedText(double figure) {
    return PriceList{.currency = ""}.money(std::round(figure));
}

std::string weightText(double kilograms) {
    const double tenths = std::round(10 * kilograms);
    return fmt::format("{}.{:.0f}", roundedText(std::floor(tenths / 10)), std::fmod(tenths, 10));
}

std::string layoutText(const TorusDesign& torus) {
    if (torus.shape.size() == 1) return fmt::format("ring of {}", torus.shape[0]);
    return shapeText(torus, "×");
}

std::string layoutText(const FatTreeDesign& tree) {
    return tree.isStar() ? "star" : fmt::format("{} edge + {} core", tree.edges, tree.cores);
}

/// What the cheaper design is worse at.
std::string drawbacksText(const Equipment& cheaper, const Equipment& dearer) {
    std::vector<std::string> drawbacks;
    const auto noteMore = [&](double ours, double theirs, std::string_view what) {
        if (theirs > 0 && ours >= 1.005 * theirs)
            drawbacks.push_back(fmt::format("{:.0f}% more {}", 100 * (ours / theirs - 1), what));
    };
    noteMore(cheaper.watts, dearer.watts, "power");
    noteMore(static_cast<double>(cheaper.rackUnits), static_cast<double>(dearer.rackUnits),
             "rack space");
    if (cheaper.bisection < dearer.bisection)
        drawbacks.push_back(fmt::format("a bisection of {} cables against {}",
                                        withCommas(cheaper.bisection),
                                        withCommas(dearer.bisection)));
    if (drawbacks.empty()) return {};
    return ", but with " + firstFew(drawbacks, std::identity{});
}

template <typename Text>
FigureRow rowOfBoth(const Designs& designs, std::string label, std::string meaning,
                    const Text& text) {
    const auto cell = [&](const auto& attempt) {
        return attempt.design ? std::string(text(*attempt.design)) : "–";
    };
    return {std::move(label), cell(designs.torus), cell(designs.fatTree), std::move(meaning)};
}

void addFigureTable(TextPage& page, std::span<const FigureRow> figures) {
    std::vector<TextPage::Row> rows{{"", "Torus", "Fat-tree"}};
    for (const FigureRow& row : figures)
        rows.push_back({row.label, row.torus, row.fatTree});
    page.table(rows, "<>>");
}

} // namespace

std::string shapeText(const TorusDesign& torus, std::string_view times) {
    return torus.isStar() ? "star" : fmt::format("{}", fmt::join(torus.shape, times));
}

std::vector<FigureRow> figureRows(const Designs& designs) {
    std::vector<FigureRow> rows;
    const auto add = [&](std::string label, std::string meaning, const auto& text) {
        rows.push_back(rowOfBoth(designs, std::move(label), std::move(meaning), text));
    };
    const PriceList& prices = designs.prices;
    const int nodes = designs.request.nodes;
    const int rails = designs.request.rails;
    add(rails > 1 ? "Each rail" : "Layout", "How the switches are arranged. A star is one switch.",
        [](const auto& each) { return layoutText(each); });
    add("Cost", "Switches and cables. Nodes and their adapters are left out.",
        [&](const Equipment& each) { return prices.money(each.cost); });
    add("Cost per node", "The cost, shared among the nodes that were asked for.",
        [&](const Equipment& each) {
            const double share = each.cost / nodes;
            return prices.money(share < 100 ? share : std::round(share));
        });
    if (designs.request.ownership.counts()) rows.push_back(ownershipRows(designs).back());
    add("Switches", "Over all rails.",
        [](const Equipment& each) { return withCommas(each.switches); });
    add("Cables", "From nodes to switches and between switches, over all rails.",
        [](const Equipment& each) { return withCommas(each.cables); });
    add("Power", "Of the switches.",
        [](const Equipment& each) { return roundedText(each.watts) + " W"; });
    add("Weight", "Of the switches.",
        [](const Equipment& each) { return weightText(each.kilograms) + " kg"; });
    add("Rack space", "Of the switches. A usual rack has 42 U.",
        [](const Equipment& each) { return withCommas(each.rackUnits) + " U"; });
    add("Room to grow", "How many more nodes fit without another switch, and the size then.",
        [&](const Equipment& each) {
            if (each.capacity == nodes) return std::string("none");
            return fmt::format("+{}, to {}", withCommas(each.capacity - nodes),
                               withCommas(each.capacity));
        });
    add("Node : network ports",
        "The blocking factor achieved on an edge switch. Even at 1:1, a torus blocks further in.",
        [](const Equipment& each) {
            return fmt::format("{} : {}", each.nodePorts, each.networkPorts);
        });
    add("Bisection, cables",
        "The fewest cables between two halves of the switches that hold nodes, over all rails. "
        "For a star, half of the nodes' own cables.",
        [](const Equipment& each) { return withCommas(each.bisection); });
    add("Diameter, hops", "The most hops from switch to switch between two nodes.",
        [](const Equipment& each) { return std::to_string(each.diameter); });
    return rows;
}

std::vector<FigureRow> ownershipRows(const Designs& designs) {
    const Ownership& ownership = designs.request.ownership;
    const PriceList& prices = designs.prices;
    const auto row = [&](std::string label, std::string meaning, auto part) {
        return rowOfBoth(designs, std::move(label), std::move(meaning), [&](const Equipment& each) {
            return prices.money(std::round(std::invoke(part, totalCostOf(each, designs.request))));
        });
    };
    return {row("Network", "Switches and cables.", &TotalCost::network),
            row("Nodes, at " + prices.money(ownership.nodePrice), "The same in both designs.",
                &TotalCost::nodes),
            row(fmt::format("Electricity, at {:g} a kWh", ownership.kwhPrice),
                "Of the switches, which are always on.", &TotalCost::electricity),
            row(fmt::format("Rack space, at {} a unit a year", prices.money(ownership.rackPrice)),
                "Of the switches.", &TotalCost::rackSpace),
            row("Total cost",
                "The network, the nodes, and the switches' electricity and rack space over the "
                "years. The designs are compared by this.",
                &TotalCost::sum)};
}

std::string ownershipText(const Ownership& ownership) {
    std::vector<std::string> parts;
    if (ownership.nodePrice > 0) parts.emplace_back("with the nodes");
    if (ownership.years > 0)
        parts.push_back(
            fmt::format("over {:g} year{}", ownership.years, ownership.years == 1 ? "" : "s"));
    return firstFew(parts, std::identity{});
}

std::string verdictText(const Designs& designs) {
    const auto& [torus, noTorus] = designs.torus;
    const auto& [tree, noTree] = designs.fatTree;
    if (!torus && !tree) {
        if (noTorus == noTree) return fmt::format("Neither can be built: {}.", noTorus);
        return fmt::format("No torus can be built: {}. Nor can a fat-tree: {}.", noTorus, noTree);
    }
    if (!torus) return fmt::format("No torus can be built: {}.", noTorus);
    if (!tree) return fmt::format("No fat-tree can be built: {}.", noTree);
    if (designs.winner() == Winner::Tie)
        return torus->isStar() ? "One switch holds all the nodes, so both designs are a star."
                               : "The two cost the same.";
    const bool torusWins = designs.winner() == Winner::Torus;
    const auto& cheaper = torusWins ? static_cast<const Equipment&>(*torus) : *tree;
    const auto& dearer = torusWins ? static_cast<const Equipment&>(*tree) : *torus;
    const TotalCost less = totalCostOf(cheaper, designs.request);
    const TotalCost more = totalCostOf(dearer, designs.request);
    const std::string counting = ownershipText(designs.request.ownership);
    const double saved = more.withoutNodes() - less.withoutNodes();
    return fmt::format("The {} is cheaper by {} ({:.1f}%{}){}.", torusWins ? "torus" : "fat-tree",
                       designs.prices.money(counting.empty() ? saved : std::round(saved)),
                       100 * savingOf(less.sum(), more.sum()),
                       counting.empty() ? "" : " of the total " + counting,
                       drawbacksText(cheaper, dearer));
}

std::string wiringText(const TorusDesign& torus) {
    if (torus.isStar()) return "Every node is on one switch.";
    std::int64_t switches = 1;
    for (const int side : torus.shape)
        switches *= side;
    std::string text = fmt::format("The nodes need {} switches", withCommas(torus.leastSwitches));
    if (switches > torus.leastSwitches)
        text += fmt::format(", and the torus has {} ({:.0f}% more)", withCommas(switches),
                            100 * (static_cast<double>(switches) / torus.leastSwitches - 1));
    text += fmt::format(". Each sends {} in each of {} directions", counted(torus.bundle, "cable"),
                        2 * torus.shape.size());
    if (torus.sparePorts > 0)
        text += fmt::format(", and has {}, priced as if cabled",
                            counted(torus.sparePorts, "spare port"));
    return text + '.';
}

std::string wiringText(const FatTreeDesign& tree) {
    if (tree.isStar()) return fmt::format("Every node is on one {}.", tree.coreName);
    std::string text = fmt::format("Each of {} edge switches sends {} to ", withCommas(tree.edges),
                                   counted(tree.bundle, "cable"));
    text += tree.cores == 1 ? "the one core" : fmt::format("each of {} cores", tree.cores);
    if (tree.lastBundle != tree.bundle)
        text += fmt::format(", but only {} to the last", tree.lastBundle);
    return fmt::format("{}. The core is {}.", text, tree.coreName);
}

std::string estimateText(const Designs& designs) {
    const auto ports = designs.request.ports;
    if (!ports || designs.prices.edgeWith(*ports) != nullptr) return {};
    return fmt::format("The price list has no {}-port edge switch, so its price, power, weight and "
                       "height are scaled by ports from the nearest.",
                       *ports);
}

std::vector<std::vector<std::string>> billRows(const Equipment& equipment,
                                               const PriceList& prices) {
    std::vector<std::vector<std::string>> rows{
        {"Item", "Use", "Count", "Each", "Cost", "W", "kg", "U"}};
    for (const BillLine& line : equipment.bill) {
        rows.push_back({line.item, line.use, withCommas(line.quantity),
                        prices.money(line.unitPrice), prices.money(line.cost)});
        if (line.use.ends_with("switch"))
            rows.back().insert(
                rows.back().end(),
                {roundedText(line.watts), weightText(line.kilograms), withCommas(line.rackUnits)});
        rows.back().resize(rows.front().size());
    }
    rows.push_back({"Total", "", "", "", prices.money(equipment.cost), roundedText(equipment.watts),
                    weightText(equipment.kilograms), withCommas(equipment.rackUnits)});
    return rows;
}

std::string designsText(const Designs& designs) {
    const Request& request = designs.request;
    TextPage page;
    page.heading(fmt::format("{} node{}, {}-port switches, blocking {}, {}, {} core",
                             withCommas(request.nodes), request.nodes == 1 ? "" : "s",
                             edgeSwitchFor(request, designs.prices).ports, request.blocking.text(),
                             counted(request.rails, "rail"), coreModeName(request.core)));
    addFigureTable(page, figureRows(designs));
    if (request.ownership.counts()) {
        page.heading("Cost of ownership, " + ownershipText(request.ownership));
        addFigureTable(page, ownershipRows(designs));
    }

    page.heading("Verdict");
    page.paragraph(verdictText(designs));
    if (!designs.prices.title.empty()) page.paragraph("Price list: " + designs.prices.title);
    const auto addBill = [&](std::string_view title, const auto& design) {
        if (!design) return;
        page.heading(title);
        page.paragraph(wiringText(*design));
        page.table(billRows(*design, designs.prices), "<<>>>>>>");
    };
    addBill("Torus", designs.torus.design);
    addBill("Fat-tree", designs.fatTree.design);
    return page.text();
}

std::string errataText() {
    TextPage page;
    for (const Erratum& erratum : errata()) {
        page.heading(erratum.subject);
        page.paragraph("Published: " + erratum.published);
        page.paragraph("Computed: " + erratum.computed);
    }
    return page.text();
}

} // namespace toroscope::design
