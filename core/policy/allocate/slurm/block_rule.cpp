#include "core/base/phrases.h"
#include "core/machine/group_text.h"
#include "core/policy/allocate/slurm/node_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 8> kBlockCode{
    NodeRule::kCountCode,
    NodeRule::kSegmentCode,
    NodeRule::kOneNodeCode,
    "    from its size, work out how far it may spread",
    "    find the groups of blocks that have room for it; if none: wait",
    "    keep to the one with the fewest nodes free",
    "    until done: pick the tightest block that holds the rest, or else the emptiest",
    "        take its lowest free nodes",
};
enum BlockLine : std::uint8_t { kSpreadLine = 3, kGroupsLine, kGroupLine, kPickLine, kFillLine };

/// Consecutive blocks: a group or a sub-group.
struct BlockRun {
    int first = 0;
    int end = 0;
};

/// How far a job may spread: over `cap` sub-groups of one group.
struct BlockSpread {
    int group = 1; ///< in blocks
    int subGroup = 1;
    int cap = 1;

    /// A short last group counts as a whole one here.
    bool isCapped() const { return cap < (group + subGroup - 1) / subGroup; }
};

/// Higher is better: the tightest that holds what is needed, or else the one with the most free.
int blockMerit(int free, int needed) {
    return free >= needed ? 2 * kMaxUnits - free : free;
}

class BlockRule final : public NodeRule {
public:
    explicit BlockRule(const Cluster& cluster)
        : m_cluster(cluster), m_count(static_cast<int>(cluster.blocks.size())) {}

    std::span<const std::string_view> code() const override { return kBlockCode; }

    bool choose(NodeSearch& search, int size) const override {
        if (size == 1) return chooseLowestNode(search);
        const Counts free = freeByBlock(search);
        const BlockSpread spread = spreadOf(size);
        const auto group = tightestGroup(free, spread, size);
        if (search.tells()) tellGroups(search, free, spread, size, group);
        if (group) fill(search, free, spread, *group, size);
        return group.has_value();
    }

    int segmentsThatFit(NodeSearch& search, int size, int most) const override {
        if (size <= m_cluster.baseBlockSize) {
            int count = 0;
            for (int block = 0; block < m_count && count < most; ++block)
                if (const int free = search.freeIn(hostsOf(block)); free >= size)
                    count += free / size;
            return std::min(count, most);
        }
        if (most > 1) return NodeRule::segmentsThatFit(search, size, most);
        return tightestGroup(freeByBlock(search), spreadOf(size), size) ? 1 : 0;
    }

    // Room does not grow with the size, as a larger job may have to keep to larger sub-groups.
    int largest(const NodeSearch& search) const override {
        const Counts free = freeByBlock(search);
        for (int size = search.freeCount(); size > 0;) {
            const BlockSpread spread = spreadOf(size);
            const int room = mostRoom(free, spread);
            if (room >= size) return size;
            // Smaller jobs with these sub-groups have no more room than this one.
            const int subGroupSize = m_cluster.baseBlockSize * spread.subGroup;
            size = size > subGroupSize ? std::max(room, subGroupSize) : room;
        }
        return 0;
    }

    bool segmentsCanClash(int size) const override { return size > m_cluster.baseBlockSize; }

private:
    /// Running totals of the free nodes of each block.
    struct Counts {
        std::vector<int> before;

        int in(BlockRun run) const { return before[run.end] - before[run.first]; }
        int in(int block) const { return in({block, block + 1}); }
    };

    const PartList& hostsOf(int block) const { return m_cluster.blocks[block].hosts; }

    BlockRun runFrom(int first, int length) const {
        return {first, std::min(first + length, m_count)};
    }

    Counts freeByBlock(const NodeSearch& search) const {
        Counts free{std::vector<int>(m_count + 1)};
        for (int block = 0; block < m_count; ++block)
            free.before[block + 1] = free.before[block] + search.freeIn(hostsOf(block));
        return free;
    }

    BlockSpread spreadOf(int size) const {
        const int base = m_cluster.baseBlockSize;
        const auto need =
            static_cast<int>(std::bit_width(static_cast<unsigned>((size - 1) / base)));
        const std::vector<int>& levels = m_cluster.blockLevels;
        const auto level = std::ranges::lower_bound(levels, need);
        const int subGroup = level == levels.begin() ? 1 : 1 << level[-1];
        return {level == levels.end() ? m_count : 1 << *level, subGroup,
                (size - 1) / (base * subGroup) + 1};
    }

    /// The free nodes of the group's emptiest sub-groups, as many as a job may touch.
    int roomIn(const Counts& free, const BlockSpread& spread, BlockRun group) const {
        if (spread.cap * spread.subGroup >= group.end - group.first) return free.in(group);
        std::vector<int> counts;
        counts.reserve(group.end - group.first);
        for (int first = group.first; first < group.end; first += spread.subGroup)
            if (const int count = free.in(runFrom(first, spread.subGroup)); count > 0)
                counts.push_back(count);
        if (std::ssize(counts) <= spread.cap) return free.in(group);
        const auto end = counts.begin() + spread.cap;
        std::ranges::nth_element(counts, end, std::greater{});
        return std::accumulate(counts.begin(), end, 0);
    }

    int mostRoom(const Counts& free, const BlockSpread& spread) const {
        int most = 0;
        for (int first = 0; first < m_count; first += spread.group)
            most = std::max(most, roomIn(free, spread, runFrom(first, spread.group)));
        return most;
    }

    std::optional<BlockRun> tightestGroup(const Counts& free, const BlockSpread& spread,
                                          int size) const {
        std::optional<BlockRun> best;
        int fewest = kMaxUnits;
        for (int first = 0; first < m_count; first += spread.group) {
            const BlockRun group = runFrom(first, spread.group);
            const int count = free.in(group);
            if (count < size || count > fewest || roomIn(free, spread, group) < size) continue;
            best = group;
            fewest = count;
        }
        return best;
    }

    void fill(NodeSearch& search, const Counts& free, const BlockSpread& spread, BlockRun group,
              int size) const {
        std::vector<int> left;
        for (int block = group.first; block < group.end; ++block)
            if (free.in(block) > 0) left.push_back(block);
        const bool bySubGroup = spread.isCapped() && spread.subGroup > 1;
        // A sub-group is used up before another is begun, so only the latest has nodes left.
        int touched = -1;
        for (int needed = size; needed > 0;) {
            const auto merit = [&](int block) {
                const std::int64_t own = blockMerit(free.in(block), needed);
                if (!bySubGroup) return own;
                const int first = block - block % spread.subGroup;
                const std::int64_t shared =
                    first == touched ? 2 * kMaxUnits
                                     : blockMerit(free.in(runFrom(first, spread.subGroup)), needed);
                return shared * 2 * kMaxUnits + own;
            };
            const auto picked = std::ranges::max_element(left.rbegin(), left.rend(), {}, merit);
            const int block = *picked;
            const BlockRun subGroup = runFrom(block - block % spread.subGroup, spread.subGroup);
            if (search.tells() && spread.group > 1)
                tellPick(search, free, bySubGroup ? subGroup : group, block, needed,
                         bySubGroup && subGroup.first != touched);
            left.erase(picked.base() - 1);
            touched = subGroup.first;
            needed -= search.takeLowest(hostsOf(block), needed);
            if (search.tells())
                search.tellTaken(
                    kFillLine,
                    fmt::format(" from {}.{}", m_cluster.blocks[block].name,
                                needed > 0 ? fmt::format(" Still needed: {}.", needed) : ""));
        }
    }

    // The walk.

    std::string nameOf(BlockRun run) const {
        const std::string& first = m_cluster.blocks[run.first].name;
        return run.end - run.first == 1 ? first
                                        : first + " to " + m_cluster.blocks[run.end - 1].name;
    }

    PartList hostsOf(std::span<const BlockRun> runs) const {
        PartList hosts;
        for (const BlockRun run : runs)
            for (int block = run.first; block < run.end; ++block)
                hosts.add(hostsOf(block));
        return hosts;
    }

    /// "at most 2 blocks of one group of 4"
    std::string spreadText(const BlockSpread& spread) const {
        if (spread.group == 1) return "one block";
        const std::string group = fmt::format("one group of {} blocks", spread.group);
        const bool isWhole = spread.group >= m_count;
        if (!spread.isCapped()) return isWhole ? "any of the blocks" : group;
        return fmt::format("at most {}{}",
                           spread.subGroup == 1 ? countedAs(spread.cap, "block")
                                                : fmt::format("{} sub-groups of {} blocks",
                                                              spread.cap, spread.subGroup),
                           isWhole ? "" : ", within " + group);
    }

    void tellGroups(NodeSearch& search, const Counts& free, const BlockSpread& spread, int size,
                    std::optional<BlockRun> best) const {
        if (search.taken().empty())
            search.weigh(kSpreadLine,
                         fmt::format("With a base block size of {}, {} nodes must lie in {}.",
                                     m_cluster.baseBlockSize, size, spreadText(spread)),
                         {});
        if (!best) {
            const BlockRun all{0, m_count};
            search.refuse(kGroupsLine,
                          fmt::format("{} nodes must lie in {}, and the most that are free in that "
                                      "way is {}",
                                      size, spreadText(spread), mostRoom(free, spread)),
                          hostsOf({&all, 1}));
            return;
        }
        if (spread.group >= m_count) return;
        std::vector<BlockRun> roomy;
        for (int first = 0; first < m_count; first += spread.group)
            if (const BlockRun group = runFrom(first, spread.group);
                roomIn(free, spread, group) >= size)
                roomy.push_back(group);
        const auto withCount = [&](BlockRun run) {
            return fmt::format("{} ({} free)", nameOf(run), free.in(run));
        };
        const PartList weighed = hostsOf(roomy);
        search.weigh(kGroupsLine,
                     fmt::format("{} with room: {}.", spread.group == 1 ? "Blocks" : "Groups",
                                 firstFew(roomy, withCount, 4)),
                     weighed);
        if (roomy.size() == 1) return;
        const auto ties =
            std::ranges::count(roomy, free.in(*best), [&](BlockRun run) { return free.in(run); });
        search.weigh(kGroupLine,
                     fmt::format("The tightest fit is {}{}. That keeps emptier ones for larger "
                                 "jobs.",
                                 withCount(*best),
                                 ties > 1 ? fmt::format(", the last of {} equals", ties) : ""),
                     weighed, hostsOf({&*best, 1}));
    }

    /// `among` is the group, or the sub-group that settled it.
    void tellPick(NodeSearch& search, const Counts& free, BlockRun among, int block, int needed,
                  bool beginsSubGroup) const {
        const auto why = [&](std::string_view noun, const std::string& name, int count) {
            return count >= needed
                       ? fmt::format("The tightest {} that holds {} is {}, with {} free.", noun,
                                     needed, name, count)
                       : fmt::format("No {} holds {}, so the emptiest is next: {}, with {} free.",
                                     noun, needed, name, count);
        };
        const PartList weighed = hostsOf({&among, 1});
        if (beginsSubGroup)
            search.weigh(kPickLine, why("sub-group", nameOf(among), free.in(among)), weighed);
        search.weigh(kPickLine,
                     why(among.end - among.first == m_count ? "block" : "block of " + nameOf(among),
                         m_cluster.blocks[block].name, free.in(block)),
                     weighed, hostsOf(block));
    }

    const Cluster& m_cluster;
    int m_count;
};

} // namespace

NodeRulePtr makeBlockRule(const ClusterMachine& machine) {
    return std::make_shared<BlockRule>(machine.cluster());
}

} // namespace toroscope
