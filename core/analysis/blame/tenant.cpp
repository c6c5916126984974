#include "core/analysis/blame/tenant.h"

#include <algorithm>
#include <utility>

namespace toroscope {

Tenant::Tenant(const History& history, const Simulation& state)
    : m_history(&history), m_step(state.stepsTaken() - 1), m_start(&history.steps()[m_step]) {
    const Machine& machine = *history.setup()->machine;
    PartSet available = state.occupancy().available();
    const Time estimate = state.occupancy().find(m_start->job)->estimatedEnd - state.now();
    state.maintenance().close(available, state.now(), estimate);
    m_leftAvailable = available.firstWords(
        machine.sharesLinks() ? machine.unitWords() : static_cast<int>(available.words().size()));
    m_keptOff = state.keptOff();
}

PartSet Tenant::availableThen() const {
    PartSet parts = m_history->setup()->machine->noParts();
    parts.add(m_leftAvailable);
    parts.add(placement().parts);
    return parts;
}

PartSet Tenant::onOffer() const {
    PartSet parts = availableThen();
    if (m_keptOff) parts.remove(m_keptOff->parts);
    return parts;
}

// What was on offer, less all that another job or a failure came to before this job left.
const PartSet& Tenant::undisturbed() {
    if (m_undisturbed) return *m_undisturbed;
    PartSet& parts = m_undisturbed.emplace(onOffer());
    const StepLog& steps = m_history->steps();
    for (std::size_t index = m_step + 1; index < steps.size(); ++index) {
        const Step& step = steps[index];
        if (step.kind == StepKind::Start) parts.remove(step.placement->parts);
        if (step.parts && step.kind != StepKind::Repair) parts.remove(*step.parts);
        if (step.releases() && step.job == m_start->job) break;
    }
    return parts;
}

bool Tenant::isElsewhere(const Placement& other) const {
    const PartList fresh = other.parts.without(placement().parts);
    return other.unitCount == placement().unitCount && !fresh.empty() &&
           fresh.words().front().index < m_history->setup()->machine->unitWords();
}

bool Tenant::hadChoice(const StalledHead& head, const PartSet& room) const {
    if (m_start->startedBy == StartedBy::Log) return false;
    PartSet forJob = onOffer();
    forJob.keepOnly(room);
    const auto vet = [&](Placement other) {
        return isElsewhere(other) ? std::optional(std::move(other)) : std::nullopt;
    };
    const Request& request = m_history->setup()->workload->requestOf(m_start->job);
    return head.shareWith(request, forJob, room, vet).has_value();
}

std::optional<BetterPlace> Tenant::findBetter(const Simulation& state, const StalledHead& head) {
    if (m_start->startedBy == StartedBy::Log) return std::nullopt;
    const RunSetup& setup = *m_history->setup();
    PartSet forHead = state.occupancy().available();
    forHead.add(placement().parts);
    forHead.remove(state.occupancy().draining());
    state.maintenance().close(forHead, state.now(), head.job().estimate);
    if (!head.fits(forHead)) return std::nullopt;

    const PartSet& forJob = undisturbed();
    const auto vet = [&](Placement other) -> std::optional<Placement> {
        if (!isElsewhere(other)) return std::nullopt;
        if (!setup.machine->wiresJobs()) return other;
        // Sent there, it would be wired with no thought for the links that later jobs took.
        auto wired = setup.machine->placeAt(availableThen(), other.order, other.topology);
        return wired && forJob.containsAll(wired->parts) ? wired : std::nullopt;
    };
    auto found = head.shareWith(setup.workload->requestOf(m_start->job), forJob, forHead, vet);
    if (!found) return std::nullopt;
    return BetterPlace{std::move(found->job), m_history->after(state.stepsTaken()),
                       std::move(found->head)};
}

void Tenant::charge(const Simulation& state, const StalledHead& head, const Bill& bill) {
    m_charge.add(bill.idle, bill.unitHours);
    const JobId job = head.job().job;
    auto kept = std::ranges::find(m_heads, job, &KeptWaiting::job);
    if (kept == m_heads.end())
        kept = m_heads.insert(kept, {.job = job, .from = m_history->after(state.stepsTaken())});
    kept->duration += bill.duration;
    kept->unitHours += bill.unitHours;

    const std::pair search{job, state.occupancy().releases()};
    if (!kept->better && std::exchange(m_lastSearch, search) != search)
        kept->better = findBetter(state, head);
    if (bill.hadChoice || kept->better) m_avoidable.add(bill.idle, bill.unitHours);
}

std::optional<BlamedDecision> Tenant::verdict() && {
    if (m_heads.empty()) return std::nullopt;
    const auto shown = std::ranges::max_element(m_heads, {}, [](const KeptWaiting& kept) {
        return std::pair(kept.better.has_value(), kept.unitHours);
    });
    return BlamedDecision{m_step, m_charge, m_avoidable, std::move(*shown),
                          static_cast<int>(m_heads.size())};
}

} // namespace toroscope
