#include "core/machine/graphs/registry.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace toroscope::topology {
namespace {

constexpr int kMostSides = 20;

void requireForm(bool fits, const Spec& spec) {
    if (fits) return;
    std::vector<std::string> examples;
    examples.reserve(spec.family->parameters.size());
    for (const Parameter& parameter : spec.family->parameters)
        examples.emplace_back(parameter.example);
    throw InputError(fmt::format("a {} is written {}, such as {}", spec.family->name,
                                 spec.family->form, specText(*spec.family, examples)));
}

void requireSize(double nodes, double links) {
    const auto limit = [](double count, int most, std::string_view noun) {
        if (count <= most) return;
        throw InputError(fmt::format("that is {} {}, and the limit is {}",
                                     count < 1e15 ? withCommas(std::llround(count)) : "over 10^15",
                                     noun, withCommas(most)));
    };
    if (nodes < 2) throw InputError("a network needs at least 2 nodes");
    limit(nodes, kMostNodes, "nodes");
    limit(links, kMostLinks, "links");
}

void readRing(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() == 1, spec);
    requireSize(numbers[0], numbers[0]);
    spec.shape = Lattice{{numbers[0]}, true};
    spec.parameters = {std::to_string(numbers[0])};
    spec.title = "Ring of " + withCommas(numbers[0]);
}

template <bool Wraps>
void readLattice(std::span<const int> sides, Spec& spec) {
    requireForm(!sides.empty(), spec);
    if (sides.size() > kMostSides)
        throw InputError(fmt::format("there can be at most {} sides", kMostSides));
    double nodes = 1;
    double linksPerNode = 0;
    for (const int side : sides) {
        if (side < 1) throw InputError("a side must be at least 1");
        nodes *= side;
        linksPerNode += Wraps && side > 2 ? 1 : (side - 1.0) / side;
    }
    requireSize(nodes, nodes * linksPerNode);
    spec.shape = Lattice{{sides.begin(), sides.end()}, Wraps};
    spec.parameters = {fmt::format("{}", fmt::join(sides, "x"))};
    spec.title = fmt::format("{} {}", spec.family->title, fmt::join(sides, "×"));
}

void readTwistedTorus(std::span<const int> sides, Spec& spec) {
    requireForm(sides.size() >= 2, spec);
    readLattice<true>(sides, spec);
    const TwistedTorus torus{std::get<Lattice>(spec.shape)};
    const int least = torus.shortSide();
    if (least < 2) throw InputError("a twisted torus's sides must be at least 2");
    const auto refuse = [](const std::string& cause) {
        throw InputError(cause + "; a twist needs sides of both k and 2k and no others, such as "
                                 "4x4x8 or 4x8x8");
    };
    for (const int side : sides)
        if (side != least && side != 2 * least)
            refuse(fmt::format("a side of {} is neither {} nor {}", side, least, 2 * least));
    if (std::ranges::max(sides) == least) refuse(fmt::format("every side is {}", least));
    const double nodes = torus.plain.nodeCount();
    requireSize(nodes, nodes * std::ssize(sides));
    spec.shape = torus;
}

void readHypercube(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() == 1, spec);
    const double nodes = std::pow(2.0, numbers[0]);
    requireSize(nodes, nodes * numbers[0] / 2);
    spec.shape = Lattice{std::vector(numbers[0], 2), true};
    spec.parameters = {std::to_string(numbers[0])};
    spec.title = fmt::format("Hypercube Q{}", numbers[0]);
}

void readCirculant(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() >= 2, spec);
    const int nodes = numbers[0];
    std::vector<int> generators(numbers.begin() + 1, numbers.end());
    requireSize(nodes, 1.0 * nodes * std::ssize(generators));
    std::ranges::sort(generators);
    for (const int generator : generators) {
        if (generator >= 1 && generator <= nodes / 2) continue;
        const int folded = std::min(generator % nodes, nodes - generator % nodes);
        throw InputError(
            fmt::format("generator {} is not from 1 to {}, half of the nodes{}", generator,
                        nodes / 2, folded ? fmt::format("; {} gives the same links", folded) : ""));
    }
    if (const auto twice = std::ranges::adjacent_find(generators); twice != generators.end())
        throw InputError(fmt::format("generator {} is given twice", *twice));
    spec.parameters = {std::to_string(nodes), fmt::format("{}", fmt::join(generators, ","))};
    spec.title = fmt::format("C{}<{}>", nodes, spec.parameters[1]);
    spec.shape = Circulant{nodes, std::move(generators)};
}

void readKRing(std::span<const int> numbers, Spec& spec) {
    readCirculant(numbers, spec);
    for (const int generator : numbers.subspan(1))
        if (const int factor = std::gcd(generator, numbers[0]); factor > 1)
            throw InputError(fmt::format("generator {} shares the factor {} with {}, so its ring "
                                         "misses nodes; this is a circulant, but no K-ring",
                                         generator, factor, numbers[0]));
    spec.title = "K-ring " + spec.title;
}

FatTree degreeAndHeight(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() == 2, spec);
    const FatTree tree{numbers[0], numbers[1]};
    if (tree.arity < 2) throw InputError("a fat-tree's degree must be at least 2");
    if (tree.height < 1) throw InputError("a fat-tree's height must be at least 1");
    spec.parameters = {std::to_string(tree.arity), std::to_string(tree.height)};
    return tree;
}

void readFatTree(std::span<const int> numbers, Spec& spec) {
    const FatTree tree = degreeAndHeight(numbers, spec);
    const double width = std::pow(tree.arity, tree.height);
    requireSize(width * tree.height + std::ceil(width / 2), width * tree.height * tree.arity);
    spec.shape = tree;
    spec.title = fmt::format("Fat-tree FT({},{})", tree.arity, tree.height);
}

void readTwoEndedTree(std::span<const int> numbers, Spec& spec) {
    const FatTree tree = degreeAndHeight(numbers, spec);
    const double width = std::pow(tree.arity, tree.height);
    requireSize(width * (tree.height + 1), width * tree.height * tree.arity);
    spec.shape = Butterfly{.radix = tree.arity, .stages = tree.height + 1, .isTwoEndedTree = true};
    spec.title = fmt::format("Two-ended FT({},{})", tree.arity, tree.height);
}

void readDragonfly(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() == 2, spec);
    const Dragonfly fly{numbers[0], numbers[1]};
    if (fly.routers < 2) throw InputError("a dragonfly's groups need at least 2 routers");
    if (fly.globalLinks < 1) throw InputError("a dragonfly's routers need at least 1 global link");
    const double nodes = fly.routers * (1.0 * fly.routers * fly.globalLinks + 1);
    requireSize(nodes, nodes * (fly.routers - 1.0 + fly.globalLinks) / 2);
    spec.shape = fly;
    spec.parameters = {std::to_string(fly.routers), std::to_string(fly.globalLinks)};
    spec.title = fmt::format("Dragonfly DF({},{})", fly.routers, fly.globalLinks);
}

void readButterfly(std::span<const int> numbers, Spec& spec) {
    requireForm(numbers.size() == 2, spec);
    const Butterfly fly{numbers[0], numbers[1]};
    if (fly.radix < 2) throw InputError("a butterfly's radix must be at least 2");
    if (fly.stages < 2) throw InputError("a butterfly needs at least 2 stages");
    const double rows = std::pow(fly.radix, fly.stages - 1);
    requireSize(rows * fly.stages, rows * (fly.stages - 1) * fly.radix);
    spec.shape = fly;
    spec.parameters = {std::to_string(fly.radix), std::to_string(fly.stages)};
    spec.title = fmt::format("Butterfly {}-ary {}-fly", fly.radix, fly.stages);
}

constexpr std::array kRealMachines{
    Preset{"swiss-t1", "Swiss-T1", "k-ring:8:1,3",
           "Eight 12-port crossbars wired as C8<1,3>. Each serves four dual-processor boxes, and "
           "each link carries 100 MB/s.",
           64, 1, 1},
    Preset{"gordon", "Gordon", "torus:4x4x4",
           "One of two rails, each a 4×4×4 torus of 36-port switches. A link is 3 cables, and a "
           "switch serves 16 compute nodes and an I/O node.",
           std::nullopt, 0, 3},
    Preset{"tpu-v4-4x4x8", "TPU v4 slice 4×4×8", "twisted-torus:4x4x8",
           "Two cubes of 64 chips, which optical switches join as a twisted torus. Google measured "
           "1.63 times the all-to-all throughput of the plain torus.",
           std::nullopt, 0, 1},
    Preset{"tpu-v4-4x8x8", "TPU v4 slice 4×8×8", "twisted-torus:4x8x8",
           "Four cubes of 64 chips, which optical switches join as a twisted torus. Google "
           "measured 1.31 times the all-to-all throughput of the plain torus.",
           std::nullopt, 0, 1},
};

/// Any of the separators will do between any two numbers, but none may be left out.
std::vector<int> numbersIn(std::string_view typed) {
    std::string text(typed);
    for (std::size_t at = 0; (at = text.find("×", at)) != std::string::npos;)
        text.replace(at, std::string_view("×").size(), "x");
    std::vector<int> numbers;
    if (trimmed(text).empty()) return numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(":,x", start), text.size());
        const auto words = splitAtAny(std::string_view(text).substr(start, end - start), " \t");
        if (words.empty()) throw InputError("a number is missing");
        for (const std::string_view word : words) {
            const auto number = parseInteger(word);
            if (!number || *number < 0 || *number > 2'000'000'000)
                throw InputError(inQuotes(word) + " is not a whole number from 0 to 2,000,000,000");
            // "1,000" would otherwise be read as a 1 and a 0.
            if (start > 0 && text[start - 1] == ',' && word.size() == 3 && word[0] == '0')
                throw InputError("write numbers without a comma for thousands");
            numbers.push_back(static_cast<int>(*number));
        }
        start = end + 1;
    }
    return numbers;
}

} // namespace

std::span<const Family> families() {
    static const std::vector<Family> table{
        {"ring",
         "Ring",
         "ring:N",
         "Each node joins the next, and the last the first.",
         {{"Nodes", "16", "How many nodes"}},
         ':',
         &readRing},
        {"mesh",
         "Mesh",
         "mesh:AxBx...",
         "A grid in any number of dimensions.",
         {{"Sides", "4x4", "The nodes along each dimension, such as 8x8x4"}},
         ':',
         &readLattice<false>},
        {"torus",
         "Torus",
         "torus:AxBx...",
         "A mesh whose every row is closed into a ring.",
         {{"Sides", "4x4x4", "The nodes along each dimension, such as 8x8x4"}},
         ':',
         &readLattice<true>},
        {"twisted-torus",
         "Twisted torus",
         "twisted-torus:AxBx...",
         "A torus whose short rows come back half way along the long sides.",
         {{"Sides", "4x8", "Each is k or 2k, such as 4x8, 4x4x8 or 4x8x8"}},
         ':',
         &readTwistedTorus},
        {"hypercube",
         "Hypercube",
         "hypercube:D",
         "Labels that differ in one bit are joined.",
         {{"Dimensions", "4", "There are 2 to this power of nodes"}},
         ':',
         &readHypercube},
        {"circulant",
         "Circulant",
         "circulant:N:A,B,...",
         "Node i joins i ± each generator, round a circle.",
         {{"Nodes", "16", "How many nodes"},
          {"Generators", "1,6", "How far round the circle links reach, up to half of the nodes"}},
         ':',
         &readCirculant},
        {"k-ring",
         "K-ring",
         "k-ring:N:A,B,...",
         "A circulant in which each generator traces one ring through all nodes.",
         {{"Nodes", "16", "How many nodes"},
          {"Generators", "1,5", "None may share a factor with the number of nodes"}},
         ':',
         &readKRing},
        {"fat-tree",
         "Fat-tree",
         "fat-tree:D,H",
         "Levels of crossbars, with as many links up as down.",
         {{"Degree", "4", "Links up from each crossbar, which has twice as many ports"},
          {"Height", "2", "Levels of links. The terminals are the degree to this power"}},
         ',',
         &readFatTree},
        {"two-ended-tree",
         "Two-ended fat-tree",
         "two-ended-tree:D,H",
         "A fat-tree with processors on its top level too: twice as many, on the same links.",
         {{"Degree", "4", "Links from each crossbar to the next level"},
          {"Height", "2", "Levels of links. Each end has the degree to this power of terminals"}},
         ',',
         &readTwoEndedTree},
        {"dragonfly",
         "Dragonfly",
         "dragonfly:A,H",
         "In a group, all routers are linked. One global link joins every two groups.",
         {{"Group size", "4", "The routers in a group"},
          {"Global links", "2", "Links from each router to other groups"}},
         ',',
         &readDragonfly},
        {"butterfly",
         "Butterfly",
         "butterfly:K,N",
         "Stages of switches, with one path from each on the left to each on the right.",
         {{"Radix", "2", "Links from a switch to the next stage"},
          {"Stages", "4", "Columns of switches. The processors are the radix to this power"}},
         ',',
         &readButterfly},
    };
    return table;
}

std::span<const Preset> presets() {
    return kRealMachines;
}

Spec parseSpec(std::string_view text) {
    const std::string typed = lowerCase(trimmed(text));
    const std::size_t colon = std::min(typed.find(':'), typed.size());
    const std::string_view name = trimmed(std::string_view(typed).substr(0, colon));
    std::vector<std::string_view> names;
    for (const Family& family : families()) {
        names.push_back(family.name);
        if (family.name != name) continue;
        Spec spec{.family = &family};
        family.read(numbersIn(std::string_view(typed).substr(std::min(colon + 1, typed.size()))),
                    spec);
        spec.text = specText(family, spec.parameters);
        return spec;
    }
    for (const Preset& preset : presets()) {
        names.push_back(preset.name);
        if (preset.name != name) continue;
        if (colon < typed.size()) throw InputError(fmt::format("{} takes no numbers", name));
        Spec spec = parseSpec(preset.spec);
        spec.preset = &preset;
        spec.text = preset.name;
        spec.title = preset.title;
        return spec;
    }
    throw InputError(unknownName("topology", name, names));
}

std::string specText(const Family& family, std::span<const std::string> parameters) {
    return fmt::format("{}:{}", family.name,
                       fmt::join(parameters, std::string_view(&family.separator, 1)));
}

std::string specText(const Circulant& circulant) {
    return fmt::format("circulant:{}:{}", circulant.nodes, fmt::join(circulant.generators, ","));
}

std::optional<std::string> whyDisconnected(const Spec& spec) {
    const auto* circulant = std::get_if<Circulant>(&spec.shape);
    if (!circulant) return std::nullopt;
    int factor = circulant->nodes;
    for (const int generator : circulant->generators)
        factor = std::gcd(factor, generator);
    if (factor == 1) return std::nullopt;
    return fmt::format("{0} and every generator share the factor {1}, so it falls into {1} pieces",
                       circulant->nodes, factor);
}

} // namespace toroscope::topology
