#include "core/lab/topology/growth.h"

#include "core/base/input_error.h"
#include "core/lab/topology/circulant_search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace toroscope::topology {
namespace {

constexpr int kGrownTerminals = 4096;

int dimensionsOf(const Lattice& lattice) {
    return static_cast<int>(
        std::ranges::count_if(lattice.sides, [](int side) { return side > 1; }));
}

int circulantDegree(const Circulant& circulant) {
    return 2 * static_cast<int>(circulant.generators.size()) -
           (2 * circulant.generators.back() == circulant.nodes ? 1 : 0);
}

/// Throws InputError where the family has no member of that size.
std::string relativeText(const Spec& spec, int size, const std::stop_token& stop) {
    const std::string_view name = spec.family->name;
    if (const auto* circulant = std::get_if<Circulant>(&spec.shape)) {
        const Among among = name == "k-ring" ? Among::KRings : Among::FirstIsOne;
        return specText(searchCirculants({size, circulantDegree(*circulant), among},
                                         {.times = 0.01, .stop = stop})
                            .best);
    }
    if (const auto* tree = std::get_if<FatTree>(&spec.shape))
        return fmt::format("{}:{},{}", name, tree->arity,
                           std::max(std::lround(std::log(size) / std::log(tree->arity)), 1L));
    if (std::holds_alternative<Dragonfly>(spec.shape)) {
        // Balanced: a group has two routers for each global link of one.
        const long links = std::lround(std::cbrt(size / 4.0));
        return fmt::format("{}:{},{}", name, 2 * links, links);
    }
    if (const auto* fly = std::get_if<Butterfly>(&spec.shape))
        return fmt::format("{}:{},{}", name, fly->radix,
                           std::max(std::lround(std::log(size / 2) / std::log(fly->radix)), 1L) +
                               (fly->isTwoEndedTree ? 0 : 1));
    if (const auto* torus = std::get_if<TwistedTorus>(&spec.shape)) {
        std::vector<long> sides(torus->plain.sides.begin(), torus->plain.sides.end());
        const double scale = std::pow(1.0 * size / torus->plain.nodeCount(), 1.0 / sides.size());
        const long least = std::max(std::lround(torus->shortSide() * scale), 2L);
        for (long& side : sides)
            side = side / torus->shortSide() * least;
        return fmt::format("{}:{}", name, fmt::join(sides, "x"));
    }
    if (name == "hypercube") return fmt::format("{}:{}", name, std::lround(std::log2(size)));
    // Even sides, whose bisections are exact. Sides of 2 would make it a hypercube.
    const int dimensions = dimensionsOf(std::get<Lattice>(spec.shape));
    const long least = std::pow(4, dimensions) <= kGrownTerminals ? 2 : 1;
    const auto side = 2 * std::max(std::lround(std::pow(size, 1.0 / dimensions) / 2), least);
    return fmt::format("{}:{}", name, fmt::join(std::vector(dimensions, side), "x"));
}

} // namespace

std::string growthTitle(const Spec& spec) {
    const std::string_view name = spec.family->name;
    if (const auto* circulant = std::get_if<Circulant>(&spec.shape))
        return fmt::format("{}, degree {}", name == "k-ring" ? "K-ring" : "Circulant",
                           circulantDegree(*circulant));
    if (const auto* tree = std::get_if<FatTree>(&spec.shape))
        return fmt::format("{}, degree {}", spec.family->title, tree->arity);
    if (std::holds_alternative<Dragonfly>(spec.shape)) return "Balanced dragonfly";
    if (const auto* fly = std::get_if<Butterfly>(&spec.shape))
        return fmt::format("{}, {} {}", spec.family->title,
                           fly->isTwoEndedTree ? "degree" : "radix", fly->radix);
    if (const auto* torus = std::get_if<TwistedTorus>(&spec.shape)) {
        std::vector<std::string_view> sides(torus->plain.sides.size(), "2k");
        std::fill_n(sides.begin(), std::ranges::count(torus->plain.sides, torus->shortSide()), "k");
        return fmt::format("{} {}", spec.family->title, fmt::join(sides, "×"));
    }
    if (name == "ring" || name == "hypercube") return std::string(spec.family->title);
    return fmt::format("{}D {}", dimensionsOf(std::get<Lattice>(spec.shape)), name);
}

Growth growthOf(const Spec& spec, const std::stop_token& stop) {
    Growth growth{.title = growthTitle(spec)};
    for (int size = 8; size <= kGrownTerminals; size *= 2) {
        try {
            const Spec relative = parseSpec(relativeText(spec, size, stop));
            if (!growth.members.empty() && growth.members.back().first.text == relative.text)
                continue;
            Figures figures = figuresOf(Interconnect(relative), {.times = 0.1, .stop = stop});
            figures.loads = {};
            figures.bisection->witness = {};
            growth.members.emplace_back(relative, std::move(figures));
        } catch (const InputError&) {
            continue; // too few nodes for the degree
        }
    }
    return growth;
}

} // namespace toroscope::topology
