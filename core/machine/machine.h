#pragma once

#include "core/machine/line.h"
#include "core/network/grid.h"

#include <memory>
#include <string>
#include <vector>

namespace toroscope {

class WiringTable;

inline constexpr int kDefaultMaxHops = 4;
inline constexpr int kMaxFlatUnits = 1 << 20;

/// A line of a switched machine. `index` is a + 8·b for its other two coordinates in x, y, z order.
struct LineId {
    int axis = 0;
    int index = 0;
    bool operator==(const LineId&) const = default;
};

/// The two axes across `axis`, in x, y, z order.
constexpr std::pair<int, int> otherAxes(int axis) {
    return {axis == 0 ? 1 : 0, axis == 2 ? 1 : 2};
}

struct LinkPlace {
    LineId line;
    int link; ///< index into Line::links
};

/// The hardware: immutable, and shared by every run and view of it.
class Machine {
public:
    /// A switched machine given fewer than three sides gets sides of 1 for the rest.
    /// A `grid-torus` made this way wraps on every axis.
    /// Throws InputError, with no origin, for sides or links that the network cannot have.
    Machine(Network network, Dims dims, const LinkEnds& customLinks = {},
            int maxHops = kDefaultMaxHops);
    explicit Machine(const Grid& grid);

    Network network() const { return m_network; }
    bool isSwitched() const { return m_network < Network::Flat; }
    bool isGrid() const { return m_grid.has_value(); }
    /// For a grid machine only: its links, neighbours and routes.
    const Grid& grid() const { return m_grid.value(); }
    const Dims& dims() const { return m_dims; }
    int maxHops() const { return m_maxHops; }
    bool operator==(const Machine& other) const {
        return m_network == other.m_network && m_dims == other.m_dims &&
               m_maxHops == other.m_maxHops && m_lines == other.m_lines && m_grid == other.m_grid;
    }

    int unitCount() const { return m_unitCount; }
    int linkCount() const { return m_linkCount; }
    int unitWords() const { return (m_unitCount + 63) / 64; }
    bool isUnit(PartId part) const { return part < m_unitCount; }
    const PartSet& allParts() const { return m_allParts; }
    PartSet noParts() const { return PartSet(static_cast<int>(m_allParts.words().size())); }
    int unitsIn(const PartSet& parts) const { return parts.countInWords(unitWords()); }

    PartId unitAt(const Dims& coordinates) const;
    Dims coordinatesOf(PartId unit) const;

    // The rest is for switched machines only.

    const Line& line(int axis) const { return m_lines[axis]; }
    const WiringTable& wiring(int axis) const { return *m_wiring[axis]; }
    std::vector<LineId> lines(int axis) const;
    LineId lineThrough(PartId unit, int axis) const;
    PartId unitOn(LineId line, int position) const;

    /// The word of a PartSet that holds this link of all the axis's lines, a bit a line.
    int linkWord(int axis, int link) const { return m_firstLinkWord[axis] + link; }
    PartId linkPart(LineId line, int link) const {
        return linkWord(line.axis, link) * 64 + line.index;
    }
    LinkPlace placeOfLink(PartId link) const;

private:
    void cable(const LinkEnds& customLinks);
    void addGridLinks();

    std::optional<Grid> m_grid;
    Network m_network;
    Dims m_dims;
    int m_maxHops;
    int m_unitCount = 1;
    int m_linkCount = 0;
    PartSet m_allParts;
    std::array<Line, kAxes> m_lines;
    std::array<std::shared_ptr<const WiringTable>, kAxes> m_wiring;
    std::array<int, kAxes> m_firstLinkWord{};
};

} // namespace toroscope
