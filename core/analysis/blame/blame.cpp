#include "core/analysis/blame/blame.h"

#include "core/analysis/blame/tenant.h"
#include "core/base/cancelled.h"
#include "core/machine/names.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace toroscope {
namespace {

std::size_t blamedIndexOf(Capacity idle) {
    return std::ranges::find(kBlamedClasses, idle) - kBlamedClasses.begin();
}

std::string outageName(const RunSetup& setup, const Step& step, const PartList& parts) {
    if (parts.count() == 1 || step.event < 0 || step.ofCutOff || !setup.machine->groups().empty())
        return partNames(*setup.machine, parts.ids());
    const bool areUnits = setup.machine->isUnit(parts.last());
    return std::string(areUnits ? setup.machine->unitNoun() : "link") + "s " +
           setup.events[step.event].target;
}

/// Replays a run, and charges each stretch in which the head waits with enough units free.
class BlameLedger {
public:
    explicit BlameLedger(const History& history)
        : m_history(history), m_setup(*history.setup()), m_machine(*m_setup.machine),
          m_state(history.stateAfter(0)), m_from(m_setup.measuredFrom()),
          m_working(m_machine.allParts()), m_startSteps(m_setup.workload->jobs.size()) {
        m_blame.history = history;
        // The metrics of a run that cannot cope end at its last job, and not where it gave up.
        if (const auto& ending = history.ending(); ending->status == RunStatus::CannotCope)
            m_until = m_from + fromSeconds(ending->makespan);
    }

    Blame run(const std::stop_token& stop, const ShareListener& listener) && {
        const StepLog& steps = m_history.steps();
        std::size_t count = steps.size();
        while (count > 0 && !isBlamed(steps[count - 1].before.idle))
            --count;
        for (std::size_t index = 0; index < count; ++index) {
            throwIfStopped(stop);
            if (listener) listener(static_cast<double>(index) / static_cast<double>(count));
            const Step& step = steps[index];
            const Time duration = std::min(step.time, m_until) - std::max(m_state.now(), m_from);
            if (duration > Time::zero() && isBlamed(step.before.idle))
                chargeWait(step.before, duration);
            m_state.step();
            follow(step, index);
        }
        for (auto& [key, tenant] : m_tenants)
            close(std::move(tenant));

        std::ranges::sort(m_blame.decisions, {}, [](const BlamedDecision& decision) {
            return std::pair(-decision.charge.of(), decision.step);
        });
        for (auto& [name, outage] : m_blamedOutages)
            m_blame.outages.push_back(std::move(outage));
        std::ranges::stable_sort(m_blame.outages, std::greater{},
                                 [](const BlamedOutage& outage) { return outage.charge.of(); });
        return std::move(m_blame);
    }

private:
    /// Orders running jobs as suspects: the largest first, and then the oldest.
    using TenantKey = std::pair<int, std::size_t>;

    struct LiveOutage {
        std::string name;
        PartList parts; ///< those that are still down, or draining
    };

    /// Who keeps one head out. It stands while they stay, and nothing more suspect comes.
    struct Finding {
        WaitingJob head;
        std::vector<TenantKey> blockers;
        std::vector<Tenant*> atFault;
        bool hadChoice = false;
        std::vector<std::size_t> outages; ///< when these are enough, with no job running
    };

    void follow(const Step& step, std::size_t index) {
        if (step.kind == StepKind::Start) {
            m_startSteps[indexOf(step.job)] = index;
            const TenantKey key{-step.placement->unitCount, index};
            m_tenants.try_emplace(key, m_history, m_state);
            if (m_finding && !m_finding->blockers.empty() &&
                key < std::ranges::max(m_finding->blockers))
                m_finding.reset();
        } else if (step.releases()) {
            const TenantKey key{-step.placement->unitCount, m_startSteps[indexOf(step.job)]};
            if (m_finding && std::ranges::count(m_finding->blockers, key) > 0) m_finding.reset();
            close(std::move(m_tenants.extract(key).mapped()));
        }
        if (step.parts || !step.isAboutJob()) followOutages(step);
    }

    /// A wait is in a blamed class only if windows make no difference to it. So their units count
    /// as free, and they are never among the causes.
    PartSet unitsInMaintenance() const {
        PartSet units = m_machine.noParts();
        for (const MaintenanceWindow& window : m_state.maintenance().open)
            units.add(*window.units);
        units.keepOnly(m_state.occupancy().down());
        return units;
    }

    void followOutages(const Step& step) {
        m_finding.reset();
        PartSet out = m_state.occupancy().down();
        out.remove(unitsInMaintenance());
        out.add(m_state.occupancy().draining());
        for (LiveOutage& outage : m_outages)
            outage.parts = outage.parts.without(out.missing(outage.parts));
        std::erase_if(m_outages, [](const LiveOutage& outage) { return outage.parts.empty(); });

        PartSet fresh = out;
        fresh.keepOnly(m_working);
        if (!fresh.empty()) {
            PartList parts = fresh.firstWords(static_cast<int>(fresh.words().size()));
            m_outages.push_back({outageName(m_setup, step, parts), std::move(parts)});
        }
        m_working = m_machine.allParts();
        m_working.remove(out);
    }

    void close(Tenant&& tenant) {
        if (auto decision = std::move(tenant).verdict())
            m_blame.decisions.push_back(std::move(*decision));
    }

    void chargeWait(const Usage& usage, Time duration) {
        const int idleUnits = m_machine.unitCount() - usage.held() - usage.down;
        const double unitHours = idleUnits * toSeconds(duration) / 3600;
        m_blame.total.add(usage.idle, unitHours);

        const StalledHead head(m_state);
        const Occupancy& occupancy = m_state.occupancy();
        if (usage.idle == Capacity::FailedLink) {
            PartSet repaired =
                withLinksRepaired(m_machine, occupancy.available(), occupancy.down());
            repaired.add(unitsInMaintenance());
            chargeOutages(outagesKeepingOut(head, repaired), usage.idle, unitHours);
            return;
        }
        const Finding& finding = findingFor(head);
        if (finding.blockers.empty()) {
            chargeOutages(finding.outages, usage.idle, unitHours);
            return;
        }
        if (!finding.hadChoice && !m_outages.empty()) {
            PartSet repaired = occupancy.available();
            repaired.add(occupancy.down());
            if (head.fits(repaired)) {
                chargeOutages(outagesKeepingOut(head, repaired), usage.idle, unitHours);
                return;
            }
        }
        double units = 0;
        for (const Tenant* tenant : finding.atFault)
            units += tenant->placement().unitCount;
        for (Tenant* tenant : finding.atFault)
            tenant->charge(m_state, head,
                           {usage.idle, duration, unitHours * tenant->placement().unitCount / units,
                            finding.hadChoice});
    }

    std::vector<std::size_t> outagesKeepingOut(const StalledHead& head,
                                               const PartSet& parts) const {
        std::vector<const PartList*> obstacles;
        obstacles.reserve(m_outages.size());
        for (const LiveOutage& outage : m_outages)
            obstacles.push_back(&outage.parts);
        return head.keptOutBy(parts, obstacles);
    }

    void chargeOutages(const std::vector<std::size_t>& outages, Capacity idle, double unitHours) {
        if (outages.empty()) m_blame.refused.add(idle, unitHours);
        for (const std::size_t index : outages) {
            const auto& [name, parts] = m_outages[index];
            auto blamed = m_blamedOutages.find(name);
            if (blamed == m_blamedOutages.end()) {
                const Moment now = m_history.after(m_state.stepsTaken());
                blamed = m_blamedOutages.emplace(name, BlamedOutage{name, parts, now}).first;
            }
            blamed->second.charge.add(idle, unitHours / static_cast<double>(outages.size()));
        }
    }

    const Finding& findingFor(const StalledHead& head) {
        const bool stands = m_finding && (m_setup.allocator->fullerNeverHelps()
                                              ? m_finding->head.request == head.job().request
                                              : m_finding->head.job == head.job().job);
        if (!stands) m_finding = investigate(head);
        return *m_finding;
    }

    Finding investigate(const StalledHead& head) {
        Finding finding{head.job()};
        if (!head.fits(m_working)) {
            if (!m_outages.empty() && head.fits(m_machine.allParts()))
                finding.outages = outagesKeepingOut(head, m_machine.allParts());
            return finding;
        }
        std::vector<TenantKey> keys;
        std::vector<const PartList*> obstacles;
        for (const auto& [key, tenant] : m_tenants) {
            keys.push_back(key);
            obstacles.push_back(&tenant.placement().parts);
        }
        std::vector<Tenant*> blockers;
        PartSet left = m_working;
        for (const std::size_t index : head.keptOutBy(m_working, obstacles)) {
            finding.blockers.push_back(keys[index]);
            blockers.push_back(&m_tenants.at(keys[index]));
            left.remove(*obstacles[index]);
        }
        for (Tenant* blocker : blockers) {
            PartSet room = left;
            room.add(blocker->placement().parts);
            room.keepOnly(m_working);
            if (blocker->hadChoice(head, room)) finding.atFault.push_back(blocker);
        }
        finding.hadChoice = !finding.atFault.empty();
        if (!finding.hadChoice) finding.atFault = std::move(blockers);
        return finding;
    }

    const History& m_history;
    const RunSetup& m_setup;
    const Machine& m_machine;
    Simulation m_state;
    Time m_from;
    Time m_until = kNever;
    PartSet m_working; ///< all but the parts of m_outages
    std::vector<LiveOutage> m_outages;
    std::map<TenantKey, Tenant> m_tenants;
    std::vector<std::size_t> m_startSteps; ///< by job: its latest
    std::optional<Finding> m_finding;
    std::map<std::string, BlamedOutage> m_blamedOutages;
    Blame m_blame;
};

} // namespace

bool isBlamed(Capacity idle) {
    return blamedIndexOf(idle) < kBlamedClasses.size();
}

void IdleCharge::add(Capacity idle, double unitHours) {
    m_unitHours.at(blamedIndexOf(idle)) += unitHours;
}

double IdleCharge::of(BlamedClass idle) const {
    return idle ? m_unitHours.at(blamedIndexOf(*idle))
                : std::accumulate(m_unitHours.begin(), m_unitHours.end(), 0.0);
}

Blame blameRun(const History& history, const std::stop_token& stop, const ShareListener& listener) {
    return BlameLedger(history).run(stop, listener);
}

} // namespace toroscope
