#include "core/policy/allocate/switched/first_fit.h"

#include "core/policy/allocate/switched/boxes.h"

namespace toroscope {
namespace {

class FirstFit final : public Allocator {
public:
    explicit FirstFit(const AllocatorContext& context)
        : m_machine(context.machine), m_contiguity(context) {}

    std::optional<Placement> propose(const Question& question, Trace* trace) const override {
        FreeSpace space(*m_machine, question.available, question.request.topology);
        const Orientations orientations(question.request.shape, m_machine->dims());
        if (trace != nullptr) record(space, orientations, *trace);
        const auto first = m_contiguity.firstWirableBox(space, orientations);
        if (!first) return std::nullopt;
        return space.place(*first);
    }

private:
    void record(FreeSpace& space, const Orientations& orientations, Trace& trace) const {
        forEachPartition(orientations, m_contiguity, [&](const PositionSets& sets) {
            Candidate& candidate = trace.candidates.emplace_back(examine(space, sets));
            if (candidate.serves()) candidate.verdict = Verdict::Chosen;
            return !candidate.serves();
        });
    }

    std::shared_ptr<const Machine> m_machine;
    Contiguity m_contiguity;
};

} // namespace

AllocatorPtr makeFirstFit(const AllocatorContext& context) {
    return std::make_shared<FirstFit>(context);
}

} // namespace toroscope
