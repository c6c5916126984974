#include "core/lab/topology/figures.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lab/topology/link_load.h"
#include "core/lab/topology/routing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace toroscope::topology {
namespace {

using MaybeNumber = std::optional<double>;

/// A circulant is taken to be built of 12-port crossbars, as Kuonen and Gruber size theirs.
std::optional<int> processorsOf(const Interconnect& network) {
    constexpr int kCrossbarPorts = 12;
    const int terminals = network.intact().terminalCount();
    const int degree = network.intact().degreeOf(0);
    if (network.spec().preset) return network.spec().preset->processors;
    if (std::holds_alternative<FatTree>(network.shape())) return degree * terminals;
    if (const auto* fly = std::get_if<Dragonfly>(&network.shape()))
        return fly->globalLinks * terminals;
    if (const auto* fly = std::get_if<Butterfly>(&network.shape()))
        return fly->radix * (fly->isTwoEndedTree ? terminals : fly->rows());
    if (std::holds_alternative<Circulant>(network.shape()) && degree < kCrossbarPorts)
        return (kCrossbarPorts - degree) * terminals;
    return std::nullopt;
}

std::optional<UntwistedFigures> untwistedFiguresOf(const Interconnect& network, Effort& effort) {
    if (!std::holds_alternative<TwistedTorus>(network.shape())) return std::nullopt;
    const Interconnect plain("torus:" + network.spec().parameters.front());
    const auto loads = evenSplitLoads(plain, effort);
    if (!loads) return std::nullopt;
    return UntwistedFigures{plain.intact().workingLinkCount(), distancesOf(plain, effort).value(),
                            std::ranges::max(*loads)};
}

/// Rounded, with no zeros at the end: "1,024", "102.84".
std::string decimalText(MaybeNumber value, int places) {
    if (!value) return {};
    const std::int64_t scale = std::llround(std::pow(10, places));
    const std::int64_t scaled = std::llround(*value * static_cast<double>(scale));
    std::string text = fmt::format("{}.{:0{}}", withCommas(scaled / scale), scaled % scale, places);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string rangeText(double low, double high, int places = 0) {
    const std::string from = decimalText(low, places);
    const std::string to = decimalText(high, places);
    return from == to ? from : from + " to " + to;
}

template <auto Member>
MaybeNumber memberOf(const Figures& figures) {
    return figures.*Member;
}

MaybeNumber diameterOf(const Figures& figures) {
    return figures.distances ? MaybeNumber(figures.distances->diameter) : std::nullopt;
}

MaybeNumber meanOf(const Figures& figures) {
    return figures.distances ? MaybeNumber(figures.distances->mean()) : std::nullopt;
}

MaybeNumber twistGainOf(const Figures& figures) {
    return figures.twistGain();
}

MaybeNumber bestCutOf(const Figures& figures) {
    return figures.bisection ? MaybeNumber(figures.bisection->high) : std::nullopt;
}

MaybeNumber cutPerProcessor(const Figures& figures) {
    if (!figures.bisection || !figures.processors) return std::nullopt;
    return 1.0 * figures.bisection->high / *figures.processors;
}

template <auto Value, int Places = 0>
constexpr FigureRow plainRow(std::string_view label, std::string_view meaning,
                             bool optional = false) {
    return {label, meaning, [](const Figures& of) { return decimalText(Value(of), Places); }, Value,
            optional};
}

constexpr std::array kFigureRows{
    plainRow<&memberOf<&Figures::nodes>>(
        "Nodes", "Terminals, and the pure switches of a fat-tree or a butterfly"),
    FigureRow{"Terminals", "The nodes that host processors",
              [](const Figures& of) {
                  return of.terminals == of.nodes ? std::string() : withCommas(of.terminals);
              },
              &memberOf<&Figures::terminals>, true},
    plainRow<&memberOf<&Figures::links>>("Links", "Working links between nodes"),
    FigureRow{"Degree", "Working links at a terminal",
              [](const Figures& of) { return rangeText(of.minDegree, of.maxDegree); },
              &memberOf<&Figures::maxDegree>},
    plainRow<&diameterOf>("Diameter", "The most hops between two terminals, by shortest paths"),
    plainRow<&meanOf, 4>("Mean distance", "Hops between two different terminals, on average"),
    plainRow<&memberOf<&Figures::maxLoad>, 2>(
        "Link load", "The most units on a link in one direction, when every terminal sends one to "
                     "every other, split evenly over the shortest paths"),
    plainRow<&twistGainOf, 3>(
        "Gain from the twist",
        "How many times as fast all-to-all traffic runs as on the plain torus of the same sides, "
        "with no link failed: that one's link load, divided by this one's",
        true),
    plainRow<&memberOf<&Figures::tableLoad>>(
        "Load by table", "The link load when routes follow the machine's routing table", true),
    FigureRow{"Bisection",
              "The fewest links whose loss parts the terminals into halves. A range runs from a "
              "proven bound to the best cut found",
              [](const Figures& of) {
                  return of.bisection ? rangeText(of.bisection->low, of.bisection->high)
                                      : std::string();
              },
              &bestCutOf},
    plainRow<&memberOf<&Figures::processors>>(
        "Processors",
        "A fat-tree's terminal hosts as many as its degree. A circulant's is a 12-port crossbar, "
        "with one on each port that is left. A dragonfly's hosts one for each global link. A "
        "butterfly's processors send into its first stage and receive from its last",
        true),
    FigureRow{"Bisection per processor", "Links of the bisection for each processor",
              [](const Figures& of) {
                  if (!cutPerProcessor(of)) return std::string();
                  return rangeText(1.0 * of.bisection->low / *of.processors, *cutPerProcessor(of),
                                   3);
              },
              &cutPerProcessor, true},
};

} // namespace

std::optional<double> Figures::twistGain() const {
    return untwisted && maxLoad ? MaybeNumber(untwisted->maxLoad / *maxLoad) : std::nullopt;
}

Figures figuresOf(const Interconnect& network, Effort effort,
                  const std::function<void(const Figures&)>& sofar) {
    const Graph& graph = network.working();
    Figures figures{.nodes = graph.nodeCount(),
                    .terminals = graph.terminalCount(),
                    .links = graph.workingLinkCount(),
                    .minDegree = graph.degreeOf(0),
                    .pieces = pieceCount(graph),
                    .processors = processorsOf(network)};
    for (int node = 0; node < graph.terminalCount(); ++node) {
        figures.minDegree = std::min(figures.minDegree, graph.degreeOf(node));
        figures.maxDegree = std::max(figures.maxDegree, graph.degreeOf(node));
    }
    if (const auto table = routingTableOf(network.spec()))
        if (const TableCheck check = checkTable(graph, *table); check.undelivered == 0)
            figures.tableLoad = check.maxLoad;
    if (figures.pieces == 1) {
        if (sofar) sofar(figures);
        figures.distances = distancesOf(network, effort);
        if (sofar) sofar(figures);
        if (auto loads = evenSplitLoads(network, effort)) {
            figures.loads = std::move(*loads);
            figures.maxLoad = std::ranges::max(figures.loads);
            figures.untwisted = untwistedFiguresOf(network, effort);
        }
    }
    if (sofar) sofar(figures);
    figures.bisection = bisectionOf(network, figures.maxLoad, effort);
    figures.effortWanted = static_cast<int>(std::ceil(effort.timesWanted));
    figures.complete = true;
    return figures;
}

std::span<const FigureRow> figureRows() {
    return kFigureRows;
}

std::optional<std::string> whyMissing(const Interconnect& network, const Figures& figures) {
    if (figures.pieces > 1)
        return fmt::format(
            "{} is disconnected: {}. It has no diameter, mean distance or link load.",
            network.spec().title,
            whyDisconnected(network.spec())
                .value_or(fmt::format("the failed links leave {} pieces", figures.pieces)));
    if (figures.effortWanted == 0) return std::nullopt;
    constexpr int kSecondsPerEffort = 5;
    const std::int64_t seconds = std::int64_t{kSecondsPerEffort} * figures.effortWanted;
    return fmt::format("{}: the {} left out, since that would take roughly {}.",
                       network.spec().title,
                       figures.distances ? "link load is" : "distances and link load are",
                       seconds < 120    ? counted(seconds, "second")
                       : seconds < 7200 ? counted(seconds / 60, "minute")
                                        : counted(seconds / 3600, "hour"));
}

std::string twistText(const Figures& figures) {
    if (!figures.twistGain() || !figures.distances) return {};
    const UntwistedFigures& plain = *figures.untwisted;
    return fmt::format(
        "The plain torus of these sides has {} links, a diameter of {}, a mean distance of {} and "
        "a link load of {}. Here the busiest link carries {}, so all-to-all traffic runs {} times "
        "as fast.",
        plain.links == figures.links ? "as many" : withCommas(plain.links),
        plain.distances.diameter, decimalText(plain.distances.mean(), 4),
        decimalText(plain.maxLoad, 2), decimalText(figures.maxLoad, 2),
        decimalText(figures.twistGain(), 3));
}

std::string bisectionText(const Spec& spec, const Bisection& bisection) {
    const std::string links =
        bisection.high == 1 ? "1 link" : withCommas(bisection.high) + " links";
    std::string text =
        bisection.isExact()
            ? fmt::format("A cut of {} is the narrowest{}.", links,
                          bisection.high > 0 ? fmt::format(" ({})", bisection.reason) : "")
            : fmt::format("The best cut found has {}, and none has fewer than {} ({}).", links,
                          withCommas(bisection.low), bisection.reason);
    if (spec.preset && spec.preset->cablesPerLink > 1)
        text += fmt::format(" That is {} cables.", bisection.high * spec.preset->cablesPerLink);
    return text;
}

} // namespace toroscope::topology
