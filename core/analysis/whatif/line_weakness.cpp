#include "core/analysis/whatif/line_weakness.h"

#include "core/base/bits.h"

namespace toroscope {

std::optional<LinkMask> fewestFailures(const Line& line, const WiringTable& table, int size,
                                       Topology topology) {
    if (line.ideal) return std::nullopt;
    // The port limit allows at most 16 links, so every state of the line can be listed.
    const LinkMask all = (LinkMask{1} << line.links.size()) - 1;
    std::vector<bool> possible(all + 1);
    for (const SetWirings& set : table.side(size, topology).bySet)
        for (const LinkMask wiring : set.inAnyOrder)
            possible[wiring] = true;

    std::optional<LinkMask> fewest;
    for (LinkMask working = 0; working <= all; ++working) {
        for (const int link : SetBits(working))
            if (possible[working & ~(LinkMask{1} << link)]) possible[working] = true;
        const LinkMask failed = all & ~working;
        if (!possible[working] && (!fewest || std::popcount(failed) <= std::popcount(*fewest)))
            fewest = failed;
    }
    return fewest;
}

} // namespace toroscope
