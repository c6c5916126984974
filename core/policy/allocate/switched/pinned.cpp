#include "core/policy/allocate/switched/allocators.h"

#include "core/policy/allocate/switched/survey.h"

namespace toroscope {
namespace {

class PinHonouring final : public Allocator {
public:
    PinHonouring(AllocatorPtr inner, std::shared_ptr<const Machine> machine)
        : m_inner(std::move(inner)), m_machine(std::move(machine)) {}

    std::optional<Placement> propose(const Question& question, Trace* trace) const override {
        const PartSet& available = question.available;
        const Request& request = question.request;
        if (!request.pinned) return m_inner->propose(question, trace);
        auto placement = m_machine->placeAt(available, *request.pinned, request.topology);
        if (trace != nullptr) {
            FreeSpace space(*m_machine, available, request.topology);
            Candidate& only =
                trace->candidates.emplace_back(examine(space, setsOf(*request.pinned)));
            if (only.serves()) only.verdict = placement ? Verdict::Chosen : Verdict::NoWiring;
            only.links = static_cast<std::int16_t>(placement ? placement->linkCount() : 0);
        }
        return placement;
    }

    bool fits(const Question& question) const override {
        return question.request.pinned ? Allocator::fits(question) : m_inner->fits(question);
    }

    bool fullerNeverHelps() const override { return m_inner->fullerNeverHelps(); }
    bool readsOutlook() const override { return m_inner->readsOutlook(); }

private:
    AllocatorPtr m_inner;
    std::shared_ptr<const Machine> m_machine;
};

} // namespace

AllocatorPtr honouringPins(AllocatorPtr allocator, const AllocatorContext& context) {
    return std::make_shared<PinHonouring>(std::move(allocator), context.machine);
}

} // namespace toroscope
