#pragma once

#include "core/engine/traffic.h"

#include <QString>

namespace toroscope {

/// The traffic on a grid, as a heat map needs it. Loads are in flits.
class LinkLoads {
public:
    /// The scale reaches `leastTop` even if no link does.
    explicit LinkLoads(std::shared_ptr<const LinkTraffic> traffic, double leastTop = 0);

    /// The top of the colour scale: a round number, so that it changes seldom while playing.
    double top() const { return m_top; }
    bool sharesScale() const { return m_sharesScale; }
    bool isIdle() const { return m_traffic->senders.empty(); }
    /// The busier of the link's two ways.
    double on(const Hop& hop) const;
    /// That of the node's busiest link.
    double around(PartId node) const { return m_around[node] * m_flit; }

private:
    std::shared_ptr<const LinkTraffic> m_traffic;
    double m_flit;
    std::vector<Load> m_around;
    double m_top;
    bool m_sharesScale;
};

double busiestLoad(const LinkTraffic& traffic);
/// Rounds up to one of ten steps in each power of ten.
double roundedUpForScale(double value);
/// To three figures.
QString loadText(double flits);

} // namespace toroscope
