#include "core/policy/allocate/grid/allocators.h"

#include "core/base/random.h"
#include "core/policy/allocate/grid/grid_allocator.h"

namespace toroscope {
namespace {

/// Puts a random `count` of the nodes first, in random order.
void shuffleFirst(std::vector<PartId>& nodes, int count, Random random) {
    const int last = static_cast<int>(nodes.size()) - 1;
    for (int index = 0; index < count; ++index)
        std::swap(nodes[index], nodes[random.between(index, last)]);
}

class RandomNodes final : public GridAllocator {
public:
    explicit RandomNodes(const AllocatorContext& context)
        : GridAllocator(context), m_draws(context.seed, "random-allocator") {}

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        static constexpr std::array<std::string_view, 3> kCode{
            "if too few nodes are free: wait",
            "repeat for each node needed:",
            "    take a free node at random",
        };
        const PartSet free = nodesIn(question.available);
        if (walk != nullptr) addNodeList(*walk, "Free nodes", free);
        if (!hasEnoughNodes(question, kCode, walk)) return std::nullopt;

        const int size = question.request.units;
        const Random draws = m_draws.forItem(indexOf(question.job)).forItem(question.attempt);
        std::vector<PartId> nodes = free.ids();
        shuffleFirst(nodes, size, draws.forItem(0));
        nodes.resize(size);
        // The order is a draw of its own, so that it can be made again from the nodes alone.
        Placement placement =
            placementOf(nodes, [order = draws.forItem(1)](std::vector<PartId>& held) {
                shuffleFirst(held, static_cast<int>(held.size()), order);
            });
        if (walk != nullptr) recordTaking(placement.ranks(), *walk);
        return placement;
    }

private:
    static void recordTaking(const std::vector<PartId>& ranks, AllocationWalk& walk) {
        int taken = 0;
        for (const PartId& node : ranks) {
            walk.move({&node, 1});
            walk.erase(0, node);
            walk.changeAvailable(-1);
            walk.step(2, "Node {3} is drawn: {0} of {1}.", {++taken, std::ssize(ranks)}, node);
        }
    }

    Random m_draws;
};

} // namespace

AllocatorPtr makeRandomNodes(const AllocatorContext& context) {
    return std::make_shared<RandomNodes>(context);
}

} // namespace toroscope
