#pragma once

#include "core/lab/topology/bisection.h"
#include "core/lab/topology/distances.h"

namespace toroscope::topology {

/// The plain torus with a twisted one's sides, and every link working.
struct UntwistedFigures {
    int links;
    Distances distances;
    double maxLoad;
};

/// All that is measured of a network. An empty figure has no meaning, as in a disconnected network,
/// or would have taken more than the effort allowed.
struct Figures {
    int nodes = 0;
    int terminals = 0;
    int links = 0; ///< that work
    int minDegree = 0;
    int maxDegree = 0;
    int pieces = 1;
    std::optional<int> processors{};
    std::optional<Distances> distances{};
    std::vector<double> loads{}; ///< by link, under the even split
    std::optional<double> maxLoad{};
    std::optional<int> tableLoad{}; ///< if it has a routing table, and every route arrives
    std::optional<Bisection> bisection{};
    std::optional<UntwistedFigures> untwisted{};
    /// The Effort::times that would fill in what was left out; 0 if nothing was.
    int effortWanted = 0;
    bool complete = false; ///< nothing more is on its way

    /// How many times as fast all-to-all traffic runs as without the twist.
    std::optional<double> twistGain() const;
};

/// `sofar` hears of the quick figures before each slow one is begun. Throws Cancelled.
Figures figuresOf(const Interconnect& network, Effort effort = {},
                  const std::function<void(const Figures&)>& sofar = {});

/// A row of the table of figures, as both programs show it.
struct FigureRow {
    std::string_view label;
    std::string_view meaning;
    /// Empty where the figure does not apply, or is not known.
    std::string (*text)(const Figures& figures);
    /// For charts and comparisons; a bisection's is its best cut.
    std::optional<double> (*value)(const Figures& figures);
    bool optional = false; ///< only some networks have it
};

std::span<const FigureRow> figureRows();
/// Why figures are missing, if any are.
std::optional<std::string> whyMissing(const Interconnect& network, const Figures& figures);
/// What the twist changes, in sentences. Empty if there is no `twistGain`.
std::string twistText(const Figures& figures);
/// "No cut has fewer than 68 links, by the congestion bound; the best found has 96."
std::string bisectionText(const Spec& spec, const Bisection& bisection);

} // namespace toroscope::topology
