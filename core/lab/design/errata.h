#pragma once

#include <string>
#include <vector>

// What the designer's paper says, beside what its own method gives at its own prices.

namespace toroscope::design {

struct Erratum {
    std::string subject;
    std::string published;
    std::string computed;
};

/// Switches that are bought only to complete the torus.
struct Surplus {
    int leastSwitches = 0;
    int switches = 0;
    double share() const { return static_cast<double>(switches) / leastSwitches - 1; }
};

/// The largest share for any need of `from` to `to` switches.
Surplus worstSurplus(int from, int to);
/// For how many sizes a 2:1 tree of 36-port switches costs less than the 1:1 torus.
int sizesWhereFixedTreeWins(int from, int to);

std::vector<Erratum> errata();

} // namespace toroscope::design
