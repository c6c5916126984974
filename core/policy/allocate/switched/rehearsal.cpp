#include "core/policy/allocate/switched/rehearsal.h"

#include "core/workload/shapes.h"

#include <algorithm>
#include <limits>

namespace toroscope::keep_room {
namespace {

constexpr int kRehearsedJobs = 16;

bool hasBoxFor(const Planes& free, const Orientations& orientations) {
    return std::ranges::any_of(
        orientations, [&](const Sides& sides) { return cornersOf(free, sides) != Planes{}; });
}

} // namespace

Rehearsal::Rehearsal(const Machine& machine, const RoomRule& rule, const Question& question)
    : m_machine(machine), m_rule(rule), m_length(question.estimate), m_working(rule.allUnits()) {
    const Outlook& outlook = *question.outlook;
    const Planes down = planesOf(machine, outlook.down());
    const Planes draining = planesOf(machine, outlook.draining());
    for (int z = 0; z < kMaxSide; ++z)
        m_working[z] &= ~(down[z] | draining[z]);

    // Not the question's `available`: the head is rehearsed too, and may use what is kept for it.
    m_opening.free = m_working;
    for (const Outlook::Running& job : outlook.running()) {
        m_opening.holds.push_back({std::max(job.estimatedEnd - outlook.now(), Time::zero()),
                                   rule.blockOf(setsOf(job.placement->order))});
        m_opening.holds.back().block.removeFrom(m_opening.free);
    }
    std::ranges::reverse(m_opening.holds);
    for (const Bitboard plane : m_opening.free)
        m_opening.freeUnits += std::popcount(plane);

    for (const Outlook::Waiting& job : outlook.waiting(kRehearsedJobs + 1))
        if (job.job != question.job && queuedJobs() < kRehearsedJobs)
            addIfItCanRun(m_queued, job.request->shape, job.estimate);
    Dims shape = machine.dims();
    for (int halvings = 0; halvings < 3; ++halvings) {
        int& longest = *std::ranges::max_element(shape);
        longest = (longest + 1) / 2;
        addIfItCanRun(m_largeBoxes, shape, {});
    }
    std::ranges::reverse(m_largeBoxes);
}

void Rehearsal::addIfItCanRun(std::vector<Queued>& jobs, const Dims& shape, Time length) const {
    const Orientations orientations(shape, m_machine.dims());
    if (hasBoxFor(m_working, orientations)) jobs.push_back({orientations, volumeOf(shape), length});
}

RoomRule::Surroundings Rehearsal::surroundings() const {
    return m_rule.surroundings(m_opening.free, m_opening.holds, {}, m_length);
}

Time Rehearsal::meanWait(const PositionSets& box) {
    m_stage = m_opening;
    take(box, m_length);
    // Each wait is divided first, since the sum of the longest that input allows would overflow.
    const auto shares = std::ssize(m_queued) * 2 + std::ssize(m_largeBoxes);
    Time mean{};
    for (const Queued& job : m_queued) {
        waitForRoom(job);
        mean += m_stage.now / shares * 2;
        take(bestBoxFor(job), job.length);
    }
    for (const Queued& large : m_largeBoxes) {
        waitForRoom(large);
        mean += m_stage.now / shares;
    }
    return mean;
}

void Rehearsal::take(const PositionSets& box, Time length) {
    const Hold hold{m_stage.now + length, m_rule.blockOf(box)};
    hold.block.removeFrom(m_stage.free);
    m_stage.freeUnits -= hold.block.units;
    m_stage.holds.insert(
        std::ranges::upper_bound(m_stage.holds, hold.end, std::greater{}, &Hold::end), hold);
}

// Ends at the latest on the empty machine, which `addIfItCanRun` has tried.
void Rehearsal::waitForRoom(const Queued& job) {
    while (m_stage.freeUnits < job.units || !hasBoxFor(m_stage.free, job.orientations)) {
        const Hold& first = m_stage.holds.back();
        m_stage.now = first.end;
        for (const int z : SetBits(first.block.planes))
            m_stage.free[z] |= first.block.cells & m_working[z];
        m_stage.freeUnits += first.block.units;
        m_stage.holds.pop_back();
    }
}

// Weighs only the tidy boxes if there are any, which are few and nearly always include the best.
PositionSets Rehearsal::bestBoxFor(const Queued& job) const {
    const auto around = m_rule.surroundings(m_stage.free, m_stage.holds, m_stage.now, job.length);
    PositionSets best{};
    int least = std::numeric_limits<int>::max();
    for (const bool tidyOnly : {true, false}) {
        for (const Sides& sides : job.orientations) {
            const Planes corners = cornersOf(m_stage.free, sides);
            forEachBoxAt(tidyOnly ? m_rule.tidyCorners(corners, sides) : corners, sides,
                         [&](const PositionSets& box) {
                             const int cost = m_rule.cost(around, box);
                             if (cost >= least) return;
                             least = cost;
                             best = box;
                         });
        }
        if (best != PositionSets{}) break;
    }
    return best;
}

} // namespace toroscope::keep_room
