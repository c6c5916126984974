#include "core/machine/switched/line.h"

#include "core/base/bits.h"
#include "core/base/input_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

LinkEnds chainOf(int length) {
    LinkEnds ends;
    for (int position = 0; position + 1 < length; ++position)
        ends.emplace_back(position, position + 1);
    return ends;
}

LinkEnds foldedRingOf(int length) {
    if (length == 1) return {};
    LinkEnds ends{{0, 1}, {length - 2, length - 1}};
    for (int position = 0; position + 2 < length; ++position)
        ends.emplace_back(position, position + 2);
    return ends;
}

LinkEnds cablesOf(Cabling cabling, int length, const LinkEnds& custom) {
    LinkEnds ends;
    switch (cabling) {
    case Cabling::Mesh: return chainOf(length);
    case Cabling::Torus: return foldedRingOf(length);
    case Cabling::MultiTorus:
        ends = foldedRingOf(length);
        std::ranges::copy(chainOf(length), std::back_inserter(ends));
        break;
    case Cabling::Crossbar:
        for (int low = 0; low < length; ++low)
            for (int high = low + 1; high < length; ++high)
                ends.insert(ends.end(), 2, {low, high});
        break;
    case Cabling::Custom:
        for (const auto& [first, second] : custom) {
            if (first == second || std::min(first, second) < 0) {
                throw InputError(
                    fmt::format("link {}-{} must join two different switches", first, second));
            }
            if (std::max(first, second) < length) ends.emplace_back(std::minmax(first, second));
        }
        break;
    }
    return ends;
}

Order ringOrderOf(Cabling cabling, int length) {
    const bool folded = cabling == Cabling::Torus || cabling == Cabling::MultiTorus;
    Order ring;
    for (int position = 0; position < length; position += folded ? 2 : 1)
        ring.append(position);
    if (folded)
        for (int position = length - 1 - length % 2; position > 0; position -= 2)
            ring.append(position);
    return ring;
}

} // namespace

std::vector<int> Line::linksAt(int position) const {
    std::vector<int> here;
    for (const int link : SetBits(linksBySwitch[position]))
        here.push_back(link);
    return here;
}

Line makeLine(Cabling cabling, int length, const LinkEnds& custom) {
    Line line{length, {}, ringOrderOf(cabling, length), cabling == Cabling::Crossbar};
    LinkEnds ends = cablesOf(cabling, length, custom);
    std::ranges::sort(ends);
    for (const auto& [low, high] : ends) {
        const bool parallel =
            !line.links.empty() && line.links.back().low == low && line.links.back().high == high;
        line.links.push_back({low, high, parallel ? line.links.back().copy + 1 : 0});
    }
    for (int position = 0; position < length; ++position) {
        const auto count = std::ranges::count_if(
            line.links, [=](const LineLink& link) { return link.touches(position); });
        if (count > kLinkPorts && !line.ideal) {
            throw InputError(fmt::format("switch {} has {} links, but only {} ports for them",
                                         position, count, kLinkPorts));
        }
    }
    for (std::size_t link = 0; link < line.links.size(); ++link)
        for (const int end : {line.links[link].low, line.links[link].high})
            line.linksBySwitch[end] |= LinkMask{1} << link;
    return line;
}

} // namespace toroscope
