#include "core/policy/allocate/switched/allocators.h"

#include "core/policy/allocate/switched/boxes.h"

namespace toroscope {
namespace {

class FirstFit final : public PartitionAllocator {
public:
    explicit FirstFit(const AllocatorContext& context)
        : PartitionAllocator(context), m_contiguity(context) {}

private:
    std::optional<Wired> choose(FreeSpace& space, const Orientations& orientations,
                                Trace* trace) const override {
        if (trace != nullptr) record(space, orientations, *trace);
        return m_contiguity.firstWirableBox(space, orientations);
    }

    void record(FreeSpace& space, const Orientations& orientations, Trace& trace) const {
        forEachPartition(orientations, m_contiguity, [&](const PositionSets& sets) {
            Candidate& candidate = trace.candidates.emplace_back(examine(space, sets));
            if (candidate.serves()) candidate.verdict = Verdict::Chosen;
            return !candidate.serves();
        });
    }

    Contiguity m_contiguity;
};

} // namespace

AllocatorPtr makeFirstFit(const AllocatorContext& context) {
    return std::make_shared<FirstFit>(context);
}

} // namespace toroscope
