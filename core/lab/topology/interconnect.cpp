#include "core/lab/topology/interconnect.h"

#include "core/base/input_error.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace toroscope::topology {
namespace {

bool hasBinaryNames(const Spec& spec) {
    return spec.family->name == "hypercube";
}

int firstLabelOf(const Spec& spec) {
    return spec.preset ? spec.preset->firstLabel : 0;
}

std::optional<int> indexBelow(std::string_view text, int count, int first = 0) {
    const auto number = parseInteger(text);
    if (!number || *number < first || *number - first >= count) return std::nullopt;
    return static_cast<int>(*number - first);
}

/// "3,1", with the numbers below `firsts` and `seconds`.
std::optional<std::pair<int, int>> indexPair(std::string_view name, int firsts, int seconds) {
    const auto words = splitAtAny(name, ",");
    if (words.size() != 2) return std::nullopt;
    const auto first = indexBelow(words[0], firsts);
    const auto second = indexBelow(words[1], seconds);
    if (!first || !second) return std::nullopt;
    return std::pair(*first, *second);
}

} // namespace

Interconnect::Interconnect(Spec spec)
    : m_spec(std::move(spec)), m_intact(std::make_shared<Graph>(graphOf(m_spec.shape))),
      m_working(m_intact) {}

bool Interconnect::isFailed(int link) const {
    return std::ranges::binary_search(m_failed, link);
}

Interconnect Interconnect::withFailed(std::vector<int> links) const {
    std::ranges::sort(links);
    links.erase(std::ranges::unique(links).begin(), links.end());
    Interconnect copy = *this;
    copy.m_working = links.empty()
                         ? m_intact
                         : std::make_shared<Graph>(intact().nodeCount(), intact().terminalCount(),
                                                   intact().links(), links);
    copy.m_failed = std::move(links);
    return copy;
}

std::string Interconnect::nodeName(int node) const {
    if (const auto* lattice = latticeOf(shape())) {
        if (hasBinaryNames(m_spec)) return fmt::format("{:0{}b}", node, lattice->sides.size());
        return fmt::format("{}", fmt::join(lattice->coordinatesOf(node), ","));
    }
    if (const auto* fly = std::get_if<Dragonfly>(&shape()))
        return fmt::format("{},{}", fly->groupOf(node), node % fly->routers);
    if (const auto* fly = std::get_if<Butterfly>(&shape()))
        return fmt::format("{},{}", fly->stageOf(node), node % fly->rows());
    const int width = intact().terminalCount();
    if (node >= width) return fmt::format("s{}.{}", node / width, node % width);
    return std::to_string(node + firstLabelOf(m_spec));
}

std::string Interconnect::linkName(int link) const {
    const auto [a, b] = intact().links()[link];
    return nodeName(a) + "-" + nodeName(b);
}

std::optional<int> Interconnect::nodeWithName(std::string_view name) const {
    const int width = intact().terminalCount();
    const auto* lattice = latticeOf(shape());
    if (lattice && hasBinaryNames(m_spec) && name.size() == lattice->sides.size() &&
        name.find_first_not_of("01") == std::string_view::npos)
        return std::stoi(std::string(name), nullptr, 2);
    if (lattice && name.find(',') != std::string_view::npos) {
        const auto words = splitAtAny(name, ",");
        if (words.size() != lattice->sides.size()) return std::nullopt;
        int node = 0;
        for (int axis = 0; axis < std::ssize(words); ++axis) {
            const auto coordinate = indexBelow(words[axis], lattice->sides[axis]);
            if (!coordinate) return std::nullopt;
            node += *coordinate * lattice->strideOf(axis);
        }
        return node;
    }
    if (const auto* tree = std::get_if<FatTree>(&shape()); tree && name.starts_with('s')) {
        const auto words = splitAtAny(name.substr(1), ".");
        if (words.size() != 2) return std::nullopt;
        const auto level = indexBelow(words[0], tree->height + 1);
        const auto place = indexBelow(words[1], width);
        if (!level || !place || *level * width + *place >= intact().nodeCount())
            return std::nullopt;
        return *level * width + *place;
    }
    if (const auto* fly = std::get_if<Dragonfly>(&shape()))
        if (const auto pair = indexPair(name, fly->groups(), fly->routers))
            return pair->first * fly->routers + pair->second;
    if (const auto* fly = std::get_if<Butterfly>(&shape()))
        if (const auto pair = indexPair(name, fly->stages, fly->rows()))
            return fly->nodeAt(pair->first, pair->second);
    return indexBelow(name, intact().nodeCount(), firstLabelOf(m_spec));
}

int Interconnect::nodeNamed(std::string_view name) const {
    if (const auto node = nodeWithName(trimmed(name))) return *node;
    // A butterfly's last stage is numbered before its middle ones.
    const int last = std::holds_alternative<Butterfly>(shape()) ? intact().terminalCount() - 1
                                                                : intact().nodeCount() - 1;
    throw InputError(fmt::format("{} has no node {}; they run from {} to {}", m_spec.title,
                                 inQuotes(name), nodeName(0), nodeName(last)));
}

std::vector<int> Interconnect::linksNamed(std::string_view names) const {
    std::vector<int> links;
    for (const std::string_view name : splitAtAny(names, " ;\t\r\n")) {
        const auto ends = splitAtAny(name, "-");
        if (ends.size() != 2 || std::ranges::count(name, '-') != 1)
            throw InputError(fmt::format("{} is not a link such as {}; put spaces between links",
                                         inQuotes(name), linkName(0)));
        const int from = nodeNamed(ends[0]);
        const int to = nodeNamed(ends[1]);
        const auto arcs = intact().arcsOf(from);
        if (intact().linkBetween(from, to) == kNone)
            throw InputError(fmt::format(
                "{} has no link {}; node {} joins {}", m_spec.title, inQuotes(name), nodeName(from),
                firstFew(arcs, [this](const Arc& arc) { return nodeName(arc.to); }, 8)));
        // Of two cables side by side, a second mention means the second.
        const auto fresh = std::ranges::find_if(arcs, [&](const Arc& arc) {
            return arc.to == to && std::ranges::find(links, arc.link) == links.end();
        });
        if (fresh != arcs.end()) links.push_back(fresh->link);
    }
    return links;
}

} // namespace toroscope::topology
