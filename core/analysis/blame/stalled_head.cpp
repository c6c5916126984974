#include "core/analysis/blame/stalled_head.h"

#include <deque>

namespace toroscope {
namespace {

/// How many clashes a search may try to settle. Each costs a user's program up to three questions.
constexpr int kMostClashes = 8;
constexpr int kMostClashesForProgram = 2;

PartSet lessParts(PartSet parts, const PartList& taken) {
    parts.remove(taken);
    return parts;
}

/// A part that both hold: a unit if there is one, from the middle, where it rules out most.
std::optional<PartId> clashOf(const Machine& machine, const Placement& one,
                              const Placement& other) {
    PartList shared;
    for (const auto& [index, bits] : one.parts.words()) {
        if (index >= machine.unitWords() && !shared.empty()) break;
        shared.addWord(index, bits & other.parts.word(index));
    }
    if (shared.empty()) return std::nullopt;
    const std::vector<PartId> parts = shared.ids();
    return parts[parts.size() / 2];
}

} // namespace

StalledHead::StalledHead(const Simulation& state)
    : m_setup(*state.setup()), m_outlook(state.outlook()), m_job(*state.queue().head()) {}

// A question with no outlook goes to a program's stand-in, which misses no place.
bool StalledHead::isHopeless(const PartSet& parts) const {
    const Request& request = m_setup.workload->requests[m_job.request];
    return m_setup.machine->unitsIn(parts) < request.units ||
           (m_setup.allocatorContext.external && !m_setup.allocator->fits({parts, request}));
}

bool StalledHead::fits(const PartSet& parts) const {
    return !isHopeless(parts) &&
           m_setup.allocator->fits(m_outlook.question(m_job, parts, Purpose::Probe));
}

std::optional<Placement> StalledHead::place(const PartSet& parts) const {
    if (isHopeless(parts)) return std::nullopt;
    return m_setup.allocator->propose(m_outlook.question(m_job, parts, Purpose::Probe), nullptr);
}

std::vector<std::size_t> StalledHead::keptOutBy(const PartSet& parts,
                                                std::span<const PartList* const> obstacles) const {
    std::vector<std::size_t> needed;
    if (!obstacles.empty()) narrow(parts, obstacles, 0, obstacles.size(), needed);
    return needed;
}

// Junker's QuickXplain: by halves, so a few obstacles among many cost few questions.
void StalledHead::narrow(const PartSet& parts, std::span<const PartList* const> obstacles,
                         std::size_t from, std::size_t to, std::vector<std::size_t>& needed) const {
    if (to - from == 1) {
        needed.push_back(from);
        return;
    }
    const std::size_t middle = from + (to - from) / 2;
    PartSet left = parts;
    for (std::size_t index = from; index < middle; ++index)
        left.remove(*obstacles[index]);
    if (!fits(left)) {
        narrow(parts, obstacles, from, middle, needed);
        return;
    }
    const std::size_t known = needed.size();
    narrow(left, obstacles, middle, to, needed);
    left = parts;
    for (const std::size_t index : std::span(needed).subspan(known))
        left.remove(*obstacles[index]);
    if (fits(left)) narrow(left, obstacles, from, middle, needed);
}

// Where two places clash on a part, one job or the other must do without it. Trying both ways
// reaches every pair of places in the end, and needs no list of them.
std::optional<StalledHead::Sharing> StalledHead::shareWith(const Request& request,
                                                           const PartSet& forJob,
                                                           const PartSet& forHead,
                                                           const Vetting& vet) const {
    const auto placeJob = [&](const PartSet& parts) -> std::optional<Placement> {
        if (m_setup.machine->unitsIn(parts) < request.units) return std::nullopt;
        return m_setup.allocator->propose({parts, request}, nullptr);
    };
    const auto withJobAt = [&](std::optional<Placement> job) -> std::optional<Sharing> {
        if (job) job = vet(std::move(*job));
        if (!job) return std::nullopt;
        auto head = place(lessParts(forHead, job->parts));
        if (!head) return std::nullopt;
        return Sharing{std::move(*job), std::move(*head)};
    };
    const auto withHeadAt = [&](const Placement& head) {
        return withJobAt(placeJob(lessParts(forJob, head.parts)));
    };

    struct Attempt {
        PartSet forJob;
        PartSet forHead;
        Sharing places;
    };
    auto head = place(forHead);
    if (!head) return std::nullopt;
    if (auto found = withHeadAt(*head)) return found;
    auto job = placeJob(forJob);
    if (!job) return std::nullopt;
    if (auto found = withJobAt(job)) return found;

    std::deque<Attempt> attempts;
    attempts.push_back({forJob, forHead, {std::move(*job), std::move(*head)}});
    int clashesLeft = m_setup.allocatorContext.external ? kMostClashesForProgram : kMostClashes;
    for (; !attempts.empty() && clashesLeft > 0; attempts.pop_front(), --clashesLeft) {
        const Attempt& attempt = attempts.front();
        const auto clash = clashOf(*m_setup.machine, attempt.places.job, attempt.places.head);
        if (!clash) continue;

        PartSet fewer = attempt.forJob;
        fewer.remove(*clash);
        if (auto moved = placeJob(fewer)) {
            if (auto found = withJobAt(moved)) return found;
            attempts.push_back({fewer, attempt.forHead, {std::move(*moved), attempt.places.head}});
        }
        fewer = attempt.forHead;
        fewer.remove(*clash);
        if (auto moved = place(fewer)) {
            if (auto found = withHeadAt(*moved)) return found;
            attempts.push_back({attempt.forJob, fewer, {attempt.places.job, std::move(*moved)}});
        }
    }
    return std::nullopt;
}

} // namespace toroscope
