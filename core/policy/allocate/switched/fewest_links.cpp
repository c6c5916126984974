#include "core/policy/allocate/switched/allocators.h"

#include "core/policy/allocate/switched/survey.h"

namespace toroscope {
namespace {

/// Branch and bound over the free position sets, in the order of ties, so that only a strictly
/// cheaper partition replaces the best.
class CheapestSearch {
public:
    enum class Goal { Cheapest, Any };

    CheapestSearch(FreeSpace& space, Goal goal) : m_space(space), m_goal(goal) {}

    std::optional<Wired> run(const Orientations& orientations) {
        for (const Sides& sides : orientations)
            searchOrientation(sides);
        return m_best;
    }

private:
    /// The links that `set` takes beyond the cheapest set of its size, on all the lines.
    int excess(int axis, PositionSet set) const {
        return (m_wirings[axis]->bySet[set].fewestLinks - m_wirings[axis]->fewestLinks) *
               m_lineCount[axis];
    }

    PositionSet roomyPlanes(const Planes& units) const {
        unsigned roomy = 0;
        for (int z = 0; z < kMaxSide; ++z)
            roomy |= unsigned{std::popcount(units[z]) >= m_lineCount[2]} << z;
        return roomy;
    }

    void searchOrientation(const Sides& sides) {
        m_sides = sides;
        int least = 0;
        for (int axis = 0; axis < kAxes; ++axis) {
            const auto [first, second] = otherAxes(axis);
            m_lineCount[axis] = sides[first] * sides[second];
            m_wirings[axis] = &m_space.wirings(axis, sides[axis]);
            least += m_wirings[axis]->fewestLinks * m_lineCount[axis];
        }
        if (least >= m_limit) return;

        if (std::popcount(roomyPlanes(m_space.units())) < sides[2]) return;
        const Planes units = m_space.unitsFor(sides);
        for (const PositionSet zs : subsetsOf(roomyPlanes(units), sides[2])) {
            const int bound = least + excess(2, zs);
            if (bound >= m_limit) continue;
            const Bitboard cells = commonCells(units, zs);
            if (std::popcount(cells) >= m_lineCount[2]) searchPlanes(zs, cells, bound);
        }
    }

    void searchPlanes(PositionSet zs, Bitboard cells, int least) {
        unsigned roomy = 0;
        for (int y = 0; y < kMaxSide; ++y)
            roomy |= unsigned{std::popcount(rowOf(cells, y)) >= m_sides[0]} << y;
        for (const PositionSet ys : subsetsOf(roomy, m_sides[1])) {
            const int bound = least + excess(1, ys);
            if (bound >= m_limit) continue;
            for (const PositionSet xs : subsetsOf(commonColumns(cells, ys), m_sides[0])) {
                if (bound + excess(0, xs) >= m_limit) continue;
                if (const auto wired = m_space.wire({xs, ys, zs}, m_limit)) {
                    m_best = wired;
                    m_limit = m_goal == Goal::Any ? 0 : wired->links;
                }
            }
        }
    }

    FreeSpace& m_space;
    Goal m_goal;
    Sides m_sides{};
    std::array<int, kAxes> m_lineCount{};
    std::array<const SideWirings*, kAxes> m_wirings{};
    std::optional<Wired> m_best;
    int m_limit = kUnwirable;
};

class FewestLinks final : public PartitionAllocator {
public:
    using PartitionAllocator::PartitionAllocator;

private:
    std::optional<Wired> choose(FreeSpace& space, const Orientations& orientations,
                                Trace* trace) const override {
        const auto best = CheapestSearch(space, CheapestSearch::Goal::Cheapest).run(orientations);
        if (trace != nullptr) record(space, orientations, best, *trace);
        return best;
    }

    bool hasAny(FreeSpace& space, const Orientations& orientations) const override {
        return CheapestSearch(space, CheapestSearch::Goal::Any).run(orientations).has_value();
    }

    /// Scores the candidates that the search pruned unseen too, since users ask about those.
    void record(FreeSpace& space, const Orientations& orientations,
                const std::optional<Wired>& best, Trace& trace) const {
        trace.score = Trace::Score::Links;
        const auto anySets = [&](int axis, int side) {
            return subsetsOf((1U << dims()[axis]) - 1, side);
        };
        forEachPartition(orientations, anySets, [&](const PositionSets& sets) {
            Candidate& candidate = trace.candidates.emplace_back(examine(space, sets));
            if (candidate.serves() && candidate.links == best->links)
                candidate.verdict = sets == best->sets ? Verdict::Chosen : Verdict::Tied;
            return true;
        });
    }
};

} // namespace

AllocatorPtr makeFewestLinks(const AllocatorContext& context) {
    return std::make_shared<FewestLinks>(context);
}

} // namespace toroscope
