#include "core/policy/allocate/registry.h"

namespace toroscope {
namespace {

class AnyUnits final : public Allocator {
public:
    explicit AnyUnits(int unitWords) : m_unitWords(unitWords) {}

    std::optional<Placement> propose(const Question& question, Trace* /*trace*/) const override {
        Placement placement{{}, question.request.units};
        int wanted = question.request.units;
        for (int word = 0; word < m_unitWords && wanted > 0; ++word) {
            std::uint64_t free = question.available.words()[word];
            while (std::popcount(free) > wanted)
                free ^= std::bit_floor(free);
            placement.parts.addWord(word, free);
            wanted -= std::popcount(free);
        }
        if (wanted > 0) return std::nullopt;
        return placement;
    }

    bool fits(const Question& question) const override {
        return question.available.countInWords(m_unitWords) >= question.request.units;
    }

    bool anyUnitsWillDo() const override { return true; }

private:
    int m_unitWords;
};

} // namespace

AllocatorPtr makeAnyUnits(const AllocatorContext& context) {
    return std::make_shared<AnyUnits>(context.machine->unitWords());
}

} // namespace toroscope
