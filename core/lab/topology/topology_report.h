#pragma once

#include "core/lab/topology/circulant_search.h"
#include "core/lab/topology/figures.h"
#include "core/lab/topology/published.h"

#include <utility>

namespace toroscope::topology {

/// What the `topology` command says of one network.
struct Account {
    Interconnect network;
    Figures figures{};
    std::optional<std::pair<SearchRequest, SearchResult>> search{}; ///< that found it
    std::optional<std::pair<int, int>> routeEnds{};
    bool listsCut = false;
};

/// A row of labels and a column for each network, less the rows that none of them has. A figure
/// that is missing reads "-", or "…" while it is on its way.
std::vector<std::pair<const FigureRow*, std::vector<std::string>>>
sideBySide(std::span<const Account> accounts);
/// "C8<1,3>", "Torus 4×4 less 2 links"
std::string titleOf(const Interconnect& network);

std::string accountsText(std::span<const Account> accounts, std::span<const Erratum> errata);
/// One account's object, or several under "topologies".
std::string accountsJson(std::span<const Account> accounts, std::span<const Erratum> errata);

} // namespace toroscope::topology
