#include "core/policy/allocate/grid/grid_allocator.h"
#include "core/policy/allocate/grid/page_order.h"
#include "core/scenario/machine_kinds.h"
#include "core/workload/shapes.h"
#include "tests/support/machines.h"
#include "tests/support/random_grids.h"

#include <gmock/gmock.h>

#include <numeric>

namespace toroscope::test {
namespace {

/// An allocator, and a machine whose nodes can be taken away.
struct GridRig {
    GridRig(std::string_view name, const Grid& geometry, int pageSize = 0,
            PageOrder order = PageOrder::RowMajor)
        : machine(machineFor(geometry)),
          allocator(
              makeAllocator(name, {.machine = machine, .pageSize = pageSize, .pageOrder = order})),
          available(machine->allParts()) {}

    void takeAway(const std::vector<PartId>& nodes) {
        for (const PartId node : nodes)
            available.remove(node);
    }
    /// In rank order; empty for a refusal.
    std::vector<PartId> ask(const Request& request, AllocationWalk* walk = nullptr) const {
        const auto placement = allocator->stepwise()->place({available, request}, walk);
        EXPECT_EQ(allocator->fits({available, request}), placement.has_value());
        return placement ? placement->ranks() : std::vector<PartId>();
    }
    bool allFree(const std::vector<PartId>& nodes) const {
        return std::ranges::all_of(nodes, [&](PartId node) { return available.contains(node); });
    }

    std::shared_ptr<const Machine> machine;
    AllocatorPtr allocator;
    PartSet available;
};

GridRig partlyBusyRig(Random& random, std::string_view name, int mostNodes) {
    const Grid grid = randomGrid(random, mostNodes);
    GridRig rig(name, grid, 0, static_cast<PageOrder>(random.between(0, 4)));
    rig.takeAway(randomNodes(random, grid, random.between(0, grid.nodeCount() / 2)));
    return rig;
}

std::vector<PartId> plainFirstBox(const GridRig& rig, Dims sides) {
    const Grid& grid = *rig.machine->grid();
    do {
        for (PartId corner = 0; corner < grid.nodeCount(); ++corner) {
            bool inside = true;
            for (int axis = 0; axis < grid.axes(); ++axis)
                inside &= sides[axis] + (grid.wraps(axis) ? 0 : grid.coordinate(corner, axis)) <=
                          grid.side(axis);
            if (inside && rig.allFree(grid.box(corner, sides))) return grid.box(corner, sides);
        }
    } while (std::ranges::prev_permutation(sides).found);
    return {};
}

std::vector<int> listLengths(const WalkFrame& frame) {
    std::vector<int> lengths;
    std::ranges::transform(frame.lists, std::back_inserter(lengths), &WalkList::length);
    return lengths;
}

TEST(GridAllocators, NeverRefuseWhileEnoughNodesAreFree) {
    Random random(1, "never refuse");
    for (const AllocatorEntry& entry : gridKind().allocators) {
        if (entry.sizing == &inBoxes) continue;
        const std::string_view name = entry.name;
        for (int round = 0; round < 60; ++round) {
            const GridRig rig = partlyBusyRig(random, name, 150);
            const int free = rig.machine->unitsIn(rig.available);
            for (const int size : {1, random.between(1, free), free}) {
                const std::vector<PartId> nodes = rig.ask({size});
                ASSERT_EQ(std::ssize(std::set(nodes.begin(), nodes.end())), size) << name;
                ASSERT_EQ(std::ssize(nodes), size) << name;
                ASSERT_TRUE(rig.allFree(nodes)) << name;
            }
            EXPECT_THAT(rig.ask({free + 1}), testing::IsEmpty()) << name;
        }
    }
}

TEST(GridAllocators, PageOrdersAreTheTextbookCurves) {
    using testing::ElementsAre;
    EXPECT_THAT(cellsInOrder({3, 2}, PageOrder::RowMajor), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(cellsInOrder({3, 2}, PageOrder::ColumnMajor), ElementsAre(0, 3, 1, 4, 2, 5));
    // Dar Assi's Figure 13 gives 3,0,7,1,2 the number 3·9⁴ + 7·9² + 1·9 + 2.
    EXPECT_EQ(cellsInOrder(Dims(5, 9), PageOrder::ColumnMajor).at(20261),
              3 + 81 * 7 + 729 + 6561 * 2);
    EXPECT_THAT(cellsInOrder({3, 2}, PageOrder::Snake), ElementsAre(0, 1, 2, 5, 4, 3));
    EXPECT_THAT(cellsInOrder({4, 2}, PageOrder::Morton), ElementsAre(0, 1, 4, 5, 2, 3, 6, 7));
    for (const auto& [sides, order] : {std::pair{Dims{3, 4, 2, 3}, PageOrder::Snake},
                                       {Dims{16, 16}, PageOrder::Hilbert},
                                       {Dims{4, 4, 1, 4, 4, 4}, PageOrder::Hilbert}}) {
        const std::vector<int> cells = cellsInOrder(sides, order);
        const Grid grid(sides, 0);
        EXPECT_EQ(std::ssize(std::set(cells.begin(), cells.end())), grid.nodeCount());
        for (std::size_t index = 1; index < cells.size(); ++index)
            ASSERT_EQ(grid.distance(cells[index - 1], cells[index]), 1);
    }
}

TEST(GridAllocators, PagingSkipsAPageThatLacksANode) {
    GridRig rig("paging", Grid({4, 4}, 0), 1, PageOrder::Snake);
    rig.takeAway({5});
    EXPECT_THAT(rig.ask({8}), testing::ElementsAre(2, 3, 6, 7, 10, 11, 14, 15));
    EXPECT_THAT(rig.ask({13}), testing::IsEmpty());
    EXPECT_EQ(rig.allocator->stepwise()->largestRequest(rig.available).units, 12);
}

TEST(GridAllocators, BuddiesSplitAndMerge) {
    const Grid grid({8, 8}, 0);
    GridRig rig("mbs", grid);
    AllocationWalk taking(rig.machine);
    const std::vector<PartId> nodes = rig.ask({21}, &taking);
    std::vector<PartId> expected = grid.box(0, {4, 4});
    expected.insert(expected.end(), {4, 5, 12, 13, 6});
    EXPECT_EQ(nodes, expected);
    EXPECT_THAT(listLengths(taking.frame(taking.size() - 1)), testing::ElementsAre(3, 2, 2, 0));

    rig.takeAway(nodes);
    AllocationWalk giving(rig.machine);
    rig.allocator->stepwise()->walkRelease(rig.available, nodes, giving);
    EXPECT_THAT(listLengths(giving.frame(0)), testing::ElementsAre(3, 2, 2, 0));
    EXPECT_THAT(listLengths(giving.frame(giving.size() - 1)), testing::ElementsAre(0, 0, 0, 1));
    EXPECT_EQ(giving.frame(giving.size() - 2).sentence,
              "All 4 buddies are free, and merge into the block of side 8 at 0,0.");
}

TEST(GridAllocators, NearestHasTheLeastTotalDistanceOfAnyCentre) {
    Random random(1, "nearest");
    for (int round = 0; round < 60; ++round) {
        const GridRig rig = partlyBusyRig(random, "nearest", 60);
        const Grid& grid = *rig.machine->grid();
        const std::vector<PartId> free = rig.available.firstWords(grid.nodeWords()).ids();
        const int size = random.between(1, static_cast<int>(free.size()));
        const auto totalFrom = [&](PartId centre, std::vector<PartId> nodes) {
            for (int& node : nodes)
                node = grid.distance(centre, node);
            std::ranges::sort(nodes);
            return std::reduce(nodes.begin(), nodes.begin() + size);
        };
        int least = std::numeric_limits<int>::max();
        for (const PartId centre : free)
            least = std::min(least, totalFrom(centre, free));
        const std::vector<PartId> nodes = rig.ask({size});
        EXPECT_EQ(totalFrom(nodes.front(), nodes), least);
    }
}

TEST(GridAllocators, FirstFitAndItsLargestBoxMatchExhaustiveSearch) {
    Random random(1, "first box");
    for (int round = 0; round < 60; ++round) {
        const GridRig rig = partlyBusyRig(random, "first-fit", round % 10 == 0 ? 130 : 40);
        const Grid& grid = *rig.machine->grid();
        int largest = 0;
        std::set<Dims> shapes;
        for (PartId far = 0; far < grid.nodeCount(); ++far) {
            Dims shape = rig.machine->coordinatesOf(far);
            for (int& side : shape)
                ++side;
            std::ranges::sort(shape, std::greater{});
            if (!shapes.insert(shape).second) continue;
            const std::vector<PartId> nodes = rig.ask({volumeOf(shape), shape});
            ASSERT_EQ(nodes, plainFirstBox(rig, shape));
            largest = std::max(largest, static_cast<int>(nodes.size()));
        }
        EXPECT_EQ(rig.allocator->stepwise()->largestRequest(rig.available).units, largest);
    }
}

TEST(GridAllocators, RandomDrawsAfreshForEachJobAndAttempt) {
    const GridRig rig("random", Grid({8, 8}, 0));
    const Request request{10};
    const auto drawn = [&](int job, std::uint64_t attempt) {
        return rig.allocator
            ->propose({rig.available, request, static_cast<JobId>(job), attempt}, nullptr)
            .value()
            .units();
    };
    EXPECT_EQ(drawn(1, 0), drawn(1, 0));
    EXPECT_NE(drawn(1, 0), drawn(2, 0));
    EXPECT_NE(drawn(1, 0), drawn(1, 1));
}

} // namespace
} // namespace toroscope::test
