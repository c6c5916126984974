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

/// Orders blocks by two merits, and then by their places in the file.
std::int64_t rankOf(std::int64_t first, std::int64_t second, int block) {
    return first << 42 | second << 21 | block;
}

int blockOfRank(std::int64_t rank) {
    return static_cast<int>(rank % (1 << 21));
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
        if (group) fill(search, free, *group, spread.isCapped() ? spread.subGroup : 1, size);
        return group.has_value();
    }

    // A block that has given a segment is tighter than before, so it gives all that it can.
    bool chooseAll(NodeSearch& search, int size, int segments) const override {
        if (segments == 1 || size == 1 || size > m_cluster.baseBlockSize)
            return NodeRule::chooseAll(search, size, segments);
        std::vector<std::int64_t> roomy;
        roomy.reserve(m_count);
        int room = 0;
        for (int block = 0; block < m_count; ++block) {
            if (const int free = search.freeIn(hostsOf(block)); free >= size) {
                roomy.push_back(rankOf(blockMerit(free, size), 0, block));
                room += free / size;
            }
        }
        if (room < segments) return false;
        std::ranges::sort(roomy);
        for (int needed = segments * size; needed > 0; roomy.pop_back()) {
            const PartList& hosts = hostsOf(blockOfRank(roomy.back()));
            needed -=
                search.takeLowest(hosts, std::min(needed, search.freeIn(hosts) / size * size));
        }
        return true;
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

    /// That of the run's best block, by the run's merit and then by its own.
    static std::int64_t rankOfRun(const Counts& free, BlockRun run, int needed) {
        std::int64_t best = 0;
        for (int block = run.first; block < run.end; ++block)
            best = std::max(best, rankOf(blockMerit(free.in(run), needed),
                                         blockMerit(free.in(block), needed), block));
        return best;
    }

    /// Takes up to `needed` nodes from the runs of `length` blocks in `among`, each of which is
    /// used up before another is begun. Returns how many are still needed.
    int fill(NodeSearch& search, const Counts& free, BlockRun among, int length, int needed) const {
        const auto runOf = [&](std::int64_t rank) {
            return runFrom(blockOfRank(rank) & -length, length);
        };
        std::vector<std::int64_t> ranks;
        ranks.reserve(among.end - among.first);
        for (int first = among.first; first < among.end; first += length)
            if (const BlockRun run = runFrom(first, length); free.in(run) > 0)
                ranks.push_back(rankOfRun(free, run, kMaxUnits));
        // The order changes only once some run holds the rest.
        if (!std::ranges::is_sorted(ranks)) std::ranges::sort(ranks);
        for (; needed > 0 && !ranks.empty(); ranks.pop_back()) {
            std::int64_t best = ranks.back();
            for (auto rank = ranks.rbegin();
                 rank != ranks.rend() && free.in(runOf(*rank)) >= needed; ++rank)
                best = std::max(best, rankOfRun(free, runOf(*rank), needed));
            const BlockRun run = runOf(best);
            if (search.tells()) tellPick(search, free, among, run, length, needed);
            if (length > 1) {
                needed = fill(search, free, run, 1, needed);
                continue;
            }
            needed -= search.takeLowest(hostsOf(run.first), needed);
            if (search.tells()) search.tellTaken(kFillLine, nameOf(run), needed);
        }
        return needed;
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
        if (!search.hasTaken())
            search.weigh(kSpreadLine,
                         fmt::format("With a base block size of {}, {} nodes must lie in {}.",
                                     m_cluster.baseBlockSize, size, spreadText(spread)),
                         {});
        if (!best) {
            const BlockRun all{0, m_count};
            search.refuse(kGroupsLine,
                          fmt::format("Slurm keeps {} nodes to {}, and the most that are free in "
                                      "that way is {}",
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

    void tellPick(NodeSearch& search, const Counts& free, BlockRun among, BlockRun picked,
                  int length, int needed) const {
        if (among.end - among.first == 1) return;
        std::string noun = length > 1 ? "sub-group" : "block";
        if (among.end - among.first < m_count) noun += " of " + nameOf(among);
        const int count = free.in(picked);
        search.weigh(kPickLine,
                     count >= needed
                         ? fmt::format("The tightest {} that holds {} is {}, with {} free.", noun,
                                       needed, nameOf(picked), count)
                         : fmt::format("No {} holds {}, so the emptiest is next: {}, with {} free.",
                                       noun, needed, nameOf(picked), count),
                     hostsOf({&among, 1}), hostsOf({&picked, 1}));
    }

    const Cluster& m_cluster;
    int m_count;
};

} // namespace

NodeRulePtr makeBlockRule(const ClusterMachine& machine) {
    return std::make_shared<BlockRule>(machine.cluster());
}

} // namespace toroscope
