#pragma once

#include "core/machine/slurm/cluster_machine.h"
#include "core/policy/allocate/walk.h"

#include <bit>

namespace toroscope {

/// How many of `hosts` are in `free`.
inline int countAmong(const PartSet& free, const PartList& hosts) {
    int count = 0;
    for (const auto& [index, bits] : hosts.words())
        count += std::popcount(free.words()[index] & bits);
    return count;
}

/// One job's search for hosts: those that still have room for it, those that it has taken, and the
/// walk that tells of both.
class NodeSearch {
public:
    /// Lines of pseudo-code that every rule has.
    static constexpr int kCountLine = 0;
    static constexpr int kSegmentLine = 1;

    /// It refers to all of these. `walk` may be null.
    NodeSearch(const ClusterMachine& machine, const PartSet& available, const Request& request,
               AllocationWalk* walk = nullptr);

    const PartSet& free() const { return m_free; }
    int freeCount() const { return m_free.countInWords(static_cast<int>(m_free.words().size())); }
    int freeIn(const PartList& hosts) const { return countAmong(m_free, hosts); }
    bool hasTaken() const { return !m_taken.empty(); }
    Placement placement() const;

    void take(int host);
    /// The lowest `count` of those that are free, or all of them. Returns how many.
    int takeLowest(const PartList& hosts, int count);
    void ruleOut(const PartList& hosts) { m_free.remove(hosts); }

    /// Whether there is a walk. The rest is only for when there is.
    bool tells() const { return m_walk != nullptr; }
    void beginSegment(int index, int count);
    /// A step that looks at the free ones of `weighed`, and finds those of `best` the best.
    void weigh(int line, std::string sentence, const PartList& weighed, const PartList& best = {});
    /// A step that shows what has been taken since the last: "It takes n[0-3]", and `rest`.
    void tellTaken(int line, std::string_view rest);
    /// The same for what came from a block or a leaf.
    void tellTaken(int line, std::string_view from, int stillNeeded);
    /// The last step. `cause` is a clause, such as "no block has 9 nodes free".
    void refuse(int line, std::string cause, const PartList& weighed = {});

private:
    std::vector<PartId> freeUnitsOn(const PartList& hosts) const;

    const ClusterMachine& m_machine;
    const PartSet& m_available;
    const Request& m_request;
    AllocationWalk* m_walk;
    PartSet m_free;
    PartSet m_taken;
    PartList m_told; ///< of m_taken
    int m_segment = 0;
    int m_segments = 1;
};

} // namespace toroscope
