#include "core/policy/schedule/wait_reason.h"

namespace toroscope {

PartSet withLinksRepaired(const Machine& machine, PartSet available, const PartSet& down) {
    for (int word = machine.unitWords(); word < std::ssize(down.words()); ++word)
        available.setWord(word, available.words()[word] | down.words()[word]);
    return available;
}

PartSet withAllLinks(const Machine& machine, PartSet available) {
    return withLinksRepaired(machine, std::move(available), machine.allParts());
}

WaitReason whyNoFit(const Machine& machine, const Allocator& allocator, const Question& question,
                    const PartSet& down) {
    const PartSet& available = question.available;
    if (machine.unitsIn(available) < question.request.units) return WaitReason::TooFewUnits;
    if (!allocator.fits(question.supposing(withAllLinks(machine, available))))
        return WaitReason::NoShape;
    if (!down.empty() &&
        allocator.fits(question.supposing(withLinksRepaired(machine, available, down))))
        return WaitReason::FailedLink;
    return WaitReason::NoLinks;
}

} // namespace toroscope
