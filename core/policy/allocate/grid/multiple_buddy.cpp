#include "core/policy/allocate/grid/allocators.h"

#include "core/policy/allocate/grid/grid_allocator.h"
#include "core/policy/allocate/grid/node_shifts.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// The blocks of a machine. One of level n is a cube of side 2^n whose corner's coordinates are
/// multiples of that. Axes of side 1 are left out, or they would allow only single nodes.
class BuddyBlocks {
public:
    explicit BuddyBlocks(const Grid& grid) : m_grid(grid), m_shifts(grid, false) {
        int shortest = kMaxGridNodes;
        for (int axis = 0; axis < grid.axes(); ++axis) {
            if (grid.side(axis) == 1) continue;
            m_axes.push_back(axis);
            shortest = std::min(shortest, grid.side(axis));
        }
        for (int side = 1; side <= (m_axes.empty() ? 1 : shortest); side *= 2) {
            PartSet& corners = m_aligned.emplace_back(grid.nodeWords());
            for (PartId node = 0; node < grid.nodeCount(); ++node)
                if (cornerOf(node, side) == node) corners.add(node);
        }
    }

    int levels() const { return static_cast<int>(m_aligned.size()); }
    int buddies() const { return volume(1); }
    int volume(int level) const { return 1 << level * static_cast<int>(m_axes.size()); }

    void appendNodes(PartId corner, int level, std::vector<PartId>& nodes) const {
        const std::size_t first = nodes.size();
        nodes.push_back(corner);
        for (const int axis : m_axes) {
            const std::size_t layer = nodes.size() - first;
            for (std::size_t index = layer; index < layer << level; ++index)
                nodes.push_back(nodes[first + index - layer] + m_grid.stride(axis));
        }
    }

    std::vector<PartId> nodesOf(PartId corner, int level) const {
        std::vector<PartId> nodes;
        appendNodes(corner, level, nodes);
        return nodes;
    }

    /// The corners of the blocks that this one splits into.
    std::vector<PartId> childrenOf(PartId corner, int level) const {
        std::vector<PartId> corners = nodesOf(0, 1);
        for (PartId& child : corners)
            child = corner + (child << (level - 1));
        return corners;
    }

    /// The corner of the next larger block, if the machine has room for one there.
    std::optional<PartId> parentOf(PartId corner, int level) const {
        const int side = 2 << level;
        const PartId parent = cornerOf(corner, side);
        const auto hasRoom = [&](int axis) {
            return m_grid.coordinate(parent, axis) + side <= m_grid.side(axis);
        };
        if (level + 1 == levels() || !std::ranges::all_of(m_axes, hasRoom)) return std::nullopt;
        return parent;
    }

    /// By level, the corners of the largest blocks that make up the nodes. Since freed buddies
    /// always merge, the free lists follow from the free nodes, and need not be kept.
    std::vector<PartSet> cut(PartSet nodes) const {
        std::vector<PartSet> blocks{std::move(nodes)};
        for (int level = 1; level < levels(); ++level) {
            const int half = 1 << (level - 1);
            PartSet whole = blocks.back();
            for (const int axis : m_axes)
                whole.keepOnly(m_shifts.behind(whole, axis, half));
            whole.keepOnly(m_aligned[level]);
            PartSet merged = whole;
            for (const int axis : m_axes)
                merged = m_shifts.withThoseAhead(std::move(merged), axis, half);
            blocks.back().remove(merged);
            blocks.push_back(std::move(whole));
        }
        return blocks;
    }

private:
    PartId cornerOf(PartId node, int side) const {
        PartId corner = node;
        for (const int axis : m_axes)
            corner -= (m_grid.coordinate(node, axis) & (side - 1)) * m_grid.stride(axis);
        return corner;
    }

    Grid m_grid;
    NodeShifts m_shifts;
    std::vector<int> m_axes;
    std::vector<PartSet> m_aligned; ///< by level
};

/// Blocks of one level, taken in ascending order: a job's blocks in little more room than its
/// nodes.
struct BlockSeries {
    int level;
    PartList corners;
};

/// Hands out blocks from the free lists, for one request.
class BuddyTaker {
public:
    BuddyTaker(const BuddyBlocks& blocks, std::vector<PartSet> free, AllocationWalk* walk)
        : m_blocks(blocks), m_free(std::move(free)), m_walk(walk) {}

    std::vector<BlockSeries> take(int size) && {
        int wanted = 0;
        for (int level = m_blocks.levels() - 1; level >= 0; --level) {
            wanted = wanted * m_blocks.buddies() + size / m_blocks.volume(level);
            size %= m_blocks.volume(level);
            if (wanted == 0) continue;
            note({}, 1, "Blocks of side {0} wanted: {1}. Nodes in each: {2}.",
                 {1 << level, wanted, m_blocks.volume(level)});
            do {
                wanted -= takeFree(level, wanted);
            } while (wanted > 0 && splitDownTo(level));
            if (wanted > 0)
                note({}, 5,
                     "No block of side {0} or more is free. Each one missing becomes {1} of side "
                     "{2}.",
                     {1 << level, m_blocks.buddies(), (1 << level) / 2});
        }
        return std::move(m_taken);
    }

private:
    void note(std::span<const PartId> held, int line, std::string_view sentence,
              AllocationWalk::Numbers numbers, std::optional<PartId> focus = std::nullopt) {
        if (m_walk == nullptr) return;
        m_walk->hold(held);
        m_walk->step(line, sentence, numbers, focus);
    }

    int takeFree(int level, int wanted) {
        BlockSeries series{level};
        int taken = 0;
        for (int word = 0; word < std::ssize(m_free[level].words()) && taken < wanted; ++word) {
            for (const int bit : SetBits(m_free[level].words()[word])) {
                const PartId corner = word * 64 + bit;
                m_free[level].remove(corner);
                series.corners.add(corner);
                if (m_walk != nullptr) recordTaking(corner, level);
                if (++taken == wanted) break;
            }
        }
        if (taken > 0) m_taken.push_back(std::move(series));
        return taken;
    }

    void recordTaking(PartId corner, int level) {
        m_walk->move(m_blocks.nodesOf(corner, level));
        m_walk->erase(level, corner);
        m_walk->changeAvailable(-m_blocks.volume(level));
        m_walk->step(3, "The free block of side {0} at {3} is taken.", {1 << level}, corner);
    }

    /// Splits the smallest free block above `level` once; false if there is none.
    bool splitDownTo(int level) {
        while (++level < m_blocks.levels()) {
            const auto corner = m_free[level].first();
            if (!corner) continue;
            m_free[level].remove(*corner);
            for (const PartId child : m_blocks.childrenOf(*corner, level)) {
                m_free[level - 1].add(child);
                if (m_walk != nullptr) m_walk->insert(level - 1, child);
            }
            if (m_walk == nullptr) return true;
            m_walk->erase(level, *corner);
            note(m_blocks.nodesOf(*corner, level), 4,
                 "The block of side {0} at {3} is split into {1} buddies of side {2}.",
                 {1 << level, m_blocks.buddies(), 1 << (level - 1)}, corner);
            return true;
        }
        return false;
    }

    const BuddyBlocks& m_blocks;
    std::vector<PartSet> m_free;
    AllocationWalk* m_walk;
    std::vector<BlockSeries> m_taken;
};

class MultipleBuddy final : public GridAllocator {
public:
    explicit MultipleBuddy(const AllocatorContext& context)
        : GridAllocator(context), m_blocks(std::make_shared<BuddyBlocks>(grid())) {}

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        static constexpr std::array<std::string_view, 6> kCode{
            "if too few nodes are free: wait",
            "write the size in base 2^d: a digit for each block size",
            "for each block wanted, largest first:",
            "    if one of its size is free: take it",
            "    else if a larger one is free: split that into 2^d buddies",
            "    else: want 2^d blocks of half the side instead",
        };
        std::vector<PartSet> free = m_blocks->cut(nodesIn(question.available));
        if (walk != nullptr) addFreeLists(free, *walk);
        if (!hasEnoughNodes(question, kCode, walk)) return std::nullopt;
        RankOrder order =
            [blocks = m_blocks,
             taken = BuddyTaker(*m_blocks, std::move(free), walk).take(question.request.units)](
                std::vector<PartId>& nodes) {
                nodes.clear();
                for (const auto& [level, corners] : taken)
                    for (const PartId corner : corners.ids())
                        blocks->appendNodes(corner, level, nodes);
            };
        std::vector<PartId> nodes;
        order(nodes);
        return placementOf(nodes, std::move(order));
    }

    void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                     AllocationWalk& walk) const override {
        static constexpr std::array<std::string_view, 4> kCode{
            "look the job up in the task list",
            "for each of its blocks: put it in the free list of its size",
            "    while all its buddies are free: merge them into one block",
            "remove the job from the task list",
        };
        std::vector<PartSet> free = m_blocks->cut(nodesIn(available));
        walk.begin(kCode, "node", freeNodes(available));
        addFreeLists(free, walk);
        walk.hold(nodes);
        walk.step(0, "Nodes to give back: {0}.", {std::ssize(nodes)});
        const std::vector<PartSet> held = blocksOf(nodes);
        for (int level = m_blocks->levels() - 1; level >= 0; --level) {
            for (const PartId corner : held[level].ids()) {
                free[level].add(corner);
                walk.insert(level, corner);
                walk.move(m_blocks->nodesOf(corner, level));
                walk.changeAvailable(m_blocks->volume(level));
                walk.step(1, "The block of side {0} at {3} is free again.", {1 << level}, corner);
                recordMerges(free, corner, level, walk);
            }
        }
        walk.hold({});
        walk.step(3, "The job leaves the task list.");
    }

    std::string holdingText(std::span<const PartId> nodes) const override {
        const std::vector<PartSet> held = blocksOf(nodes);
        std::string text;
        for (int level = m_blocks->levels() - 1; level >= 0; --level)
            if (const int count = freeNodes(held[level]); count > 0)
                text += fmt::format("{}{} of side {}", text.empty() ? "blocks: " : ", ", count,
                                    1 << level);
        return text.empty() ? "no blocks" : text;
    }

private:
    std::vector<PartSet> blocksOf(std::span<const PartId> nodes) const {
        PartSet set(grid().nodeWords());
        for (const PartId node : nodes)
            set.add(node);
        return m_blocks->cut(std::move(set));
    }

    /// A list's index is its level.
    void addFreeLists(const std::vector<PartSet>& free, AllocationWalk& walk) const {
        for (int level = 0; level < m_blocks->levels(); ++level)
            addNodeList(walk, fmt::format("Free blocks of side {}", 1 << level), free[level]);
    }

    void recordMerges(std::vector<PartSet>& free, PartId corner, int level,
                      AllocationWalk& walk) const {
        while (const auto parent = m_blocks->parentOf(corner, level)) {
            const std::vector<PartId> buddies = m_blocks->childrenOf(*parent, level + 1);
            if (!std::ranges::all_of(buddies,
                                     [&](PartId one) { return free[level].contains(one); }))
                return;
            for (const PartId buddy : buddies) {
                free[level].remove(buddy);
                walk.erase(level, buddy);
            }
            corner = *parent;
            free[++level].add(corner);
            walk.insert(level, corner);
            walk.hold(m_blocks->nodesOf(corner, level));
            walk.step(2, "All {0} buddies are free, and merge into the block of side {1} at {3}.",
                      {m_blocks->buddies(), 1 << level}, corner);
        }
    }

    std::shared_ptr<const BuddyBlocks> m_blocks;
};

} // namespace

AllocatorPtr makeMultipleBuddy(const AllocatorContext& context) {
    return std::make_shared<MultipleBuddy>(context);
}

} // namespace toroscope
