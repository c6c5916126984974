#include "core/policy/allocate/switched/largest_free.h"

#include "core/policy/allocate/switched/free_boxes.h"

namespace toroscope {
namespace {

class LargestFree final : public Allocator {
public:
    explicit LargestFree(const AllocatorContext& context)
        : m_machine(context.machine), m_contiguity(context) {}

    std::optional<Placement> propose(const Question& question, Trace* trace) const override {
        FreeSpace space(*m_machine, question.available, question.request.topology);
        const Orientations orientations(question.request.shape, m_machine->dims());
        const auto best = search(space, orientations);
        if (trace != nullptr) record(space, orientations, best, *trace);
        if (!best) return std::nullopt;
        return space.place(*best);
    }

    bool fits(const Question& question) const override {
        FreeSpace space(*m_machine, question.available, question.request.topology);
        const Orientations orientations(question.request.shape, m_machine->dims());
        return m_contiguity.firstWirableBox(space, orientations).has_value();
    }

private:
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

    std::shared_ptr<const Machine> m_machine;
    Contiguity m_contiguity;
};

} // namespace

AllocatorPtr makeLargestFree(const AllocatorContext& context) {
    return std::make_shared<LargestFree>(context);
}

} // namespace toroscope
