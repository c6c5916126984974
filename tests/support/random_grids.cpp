#include "tests/support/random_grids.h"

#include "core/policy/allocate/registry.h"
#include "core/policy/schedule/registry.h"
#include "core/scenario/machine_kinds.h"

#include <fmt/core.h>

#include <numeric>

namespace toroscope::test {

Grid randomGrid(Random& random, int mostNodes) {
    Dims sides(random.between(1, 6));
    for (int& side : sides) {
        side = random.between(1, std::min(mostNodes, 2 + 14 / static_cast<int>(sides.size())));
        mostNodes /= side;
    }
    return {sides, random.chance(0.3) ? 0 : static_cast<AxisSet>(random.next() | random.next())};
}

std::vector<PartId> randomNodes(Random& random, const Grid& grid, int count) {
    std::vector<PartId> nodes(random.chance(0.5) ? count : grid.nodeCount());
    const int pool = static_cast<int>(nodes.size());
    std::iota(nodes.begin(), nodes.end(), random.between(0, grid.nodeCount() - pool));
    for (int index = 0; index < count; ++index)
        std::swap(nodes[index], nodes[random.between(index, pool - 1)]);
    nodes.resize(count);
    return nodes;
}

std::string randomGridScenario(int seed, bool withFailures) {
    Random random(seed, "grid scenario");
    const auto oneOf = [&](std::initializer_list<std::string_view> names) {
        return names.begin()[random.next() % names.size()];
    };
    const auto entries = gridKind().allocators;
    const std::string_view allocator = entries[seed % entries.size()].name;
    const bool bigPages = allocator == "paging" && random.chance(0.5);
    std::string text = fmt::format(
        "network = '{}'\nallocator = '{}'\nscheduler = '{}'\nseed = {}\njobs = 25\nmean-run = 200\n"
        "load = 1.5\npage-size = {:d}\n",
        oneOf({"grid-mesh", "grid-torus"}), allocator,
        schedulers()[seed % schedulers().size()].name, seed, bigPages);
    text += fmt::format("dims = '{}'\n", bigPages ? oneOf({"6x4", "4x2x4"})
                                                  : oneOf({"12", "5x4", "3x2x3", "2x2x2x2x2"}));
    text += fmt::format("page-order = '{}'\n", oneOf({"row-major", "snake", "morton", "hilbert"}));
    text +=
        fmt::format("pattern = '{}'\n",
                    oneOf({"none", "all-to-all", "all-to-all", "near-neighbour", "one-to-all"}));
    if (random.chance(0.4)) text += "comm-fraction = 0.5\n";
    if (!withFailures) return text;
    return text + fmt::format("failure-rate = 200\nunit-failure-rate = 20\nrepair-hours = 0.15\n"
                              "checkpoint-interval = 70\non-failure = '{}'\n",
                              oneOf({"resume", "resume", "restart", "kill"}));
}

} // namespace toroscope::test
