#include "core/policy/allocate/switched/allocators.h"

#include "core/policy/allocate/switched/free_boxes.h"

namespace toroscope {
namespace {

class LargestFree final : public PartitionAllocator {
public:
    explicit LargestFree(const AllocatorContext& context)
        : PartitionAllocator(context), m_contiguity(context) {}

private:
    std::optional<Wired> choose(FreeSpace& space, const Orientations& orientations,
                                Trace* trace) const override {
        const auto best = search(space, orientations);
        if (trace != nullptr) record(space, orientations, best, *trace);
        return best;
    }

    bool hasAny(FreeSpace& space, const Orientations& orientations) const override {
        return m_contiguity.firstWirableBox(space, orientations).has_value();
    }

    std::optional<Wired> search(FreeSpace& space, const Orientations& orientations) const {
        auto best = m_contiguity.firstWirableBox(space, orientations);
        if (!best) return best;
        FreeBoxes boxes(m_contiguity, space.units());
        std::vector<int> bestLeft;
        std::vector<int> left;
        boxes.volumesAfter(best->sets, bestLeft);
        m_contiguity.forEachFreeBox(space, orientations, [&](const PositionSets& sets) {
            if (!bestLeft.empty() && volumeOf(boxes.largestAfter(sets)) < bestLeft.front())
                return true;
            const auto wired = space.wire(sets);
            if (!wired) return true;
            boxes.volumesAfter(sets, left);
            if (left > bestLeft) {
                best = wired;
                bestLeft.swap(left);
            }
            return true;
        });
        return best;
    }

    void record(FreeSpace& space, const Orientations& orientations,
                const std::optional<Wired>& best, Trace& trace) const {
        trace.score = Trace::Score::FreeBox;
        FreeBoxes boxes(m_contiguity, space.units());
        std::vector<int> bestLeft;
        std::vector<int> left;
        if (best) boxes.volumesAfter(best->sets, bestLeft);
        forEachPartition(orientations, m_contiguity, [&](const PositionSets& sets) {
            Candidate& candidate = trace.candidates.emplace_back(examine(space, sets));
            if (!candidate.serves()) return true;
            candidate.freeBox = boxes.largestAfter(sets);
            boxes.volumesAfter(sets, left);
            if (left == bestLeft)
                candidate.verdict = sets == best->sets ? Verdict::Chosen : Verdict::Tied;
            return true;
        });
    }

    Contiguity m_contiguity;
};

} // namespace

AllocatorPtr makeLargestFree(const AllocatorContext& context) {
    return std::make_shared<LargestFree>(context);
}

} // namespace toroscope
