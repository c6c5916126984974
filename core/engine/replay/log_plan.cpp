#include "core/engine/replay/log_plan.h"

#include "core/base/cancelled.h"
#include "core/base/input_error.h"
#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/slots.h"
#include "core/machine/switched/placing.h"
#include "core/workload/log_repairs.h"
#include "core/workload/running_jobs.h"
#include "core/workload/slot_ledger.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace toroscope {
namespace {

class LogPlanner {
public:
    LogPlanner(const JobLog& log, const Machine& machine, const NodeMap& hosts,
               const TorusDraw& tori)
        : m_log(log), m_machine(machine), m_hosts(hosts), m_tori(tori), m_plan(log.records.size()),
          m_lastHolders(machine.unitCount(), kNobody), m_hasEnds(saysWhenJobsEnded(log)) {}

    std::vector<PlannedRecord> plan(const std::stop_token& stop) && {
        std::vector<int> order;
        for (int index = 0; index < std::ssize(m_plan); ++index)
            if (m_log.records[index].skipReason().empty()) order.push_back(index);
        std::ranges::stable_sort(order, {}, [&](int index) { return m_log.records[index].start; });
        for (const int index : order) {
            throwIfStopped(stop);
            resumeBefore(m_log.records[index].start);
            m_index = index;
            planRecord();
        }
        resumeBefore(kNever);
        return std::move(m_plan);
    }

private:
    static constexpr int kNobody = -1;

    /// How firmly a job holds what the current one needs.
    enum class Hold : std::uint8_t { Leaving, NeverEnded, CanPause, Firm };

    const LogRecord& record() const { return m_log.records[m_index]; }
    Time suspensionOf(int index) const {
        const LogDetail* detail = m_log.detailOf(m_log.records[index]);
        return detail != nullptr ? detail->suspended : Time::zero();
    }
    Time loggedEndOf(int index) const { return m_log.endOf(m_log.records[index]); }
    /// Of its latest stretch.
    Time endOf(int index) const {
        const PlannedRecord::Stretch& last = m_plan[index].stretches.back();
        return last.start + last.run;
    }
    Time freeFrom(PartId unit) const {
        return m_lastHolders[unit] == kNobody ? Time::min() : endOf(m_lastHolders[unit]);
    }

    std::string nodeName(int node) const {
        const std::string_view host = m_hosts.hostOf(node);
        return host.empty() ? fmt::format("node {}", node) : std::string(host);
    }

    void note(LogFlaw kind, std::string cause) {
        m_plan[m_index].flaws.push_back({kind, std::move(cause)});
    }

    void planRecord() {
        if (record().start == kNever) {
            note(LogFlaw::NoStart, "has a run time but no start");
            return;
        }
        const std::vector<PartId> units = loggedUnits(record().start);
        if (units.empty()) return;
        const auto leaving = holdersAboutToLeave(units);
        if (!leaving) return;
        PlacementPtr placement = place(units, *leaving, record().start);
        if (!placement) return;

        for (const int holder : *leaving)
            if (canSuspend(holder)) {
                noteSuspension(holder);
                suspend(holder);
            } else if (canMakeWay(holder)) {
                endEarly(holder);
            } else if (neverEnded(holder)) {
                stop(holder);
            } else {
                suspend(holder);
            }
        m_plan[m_index].submit = std::min(record().submit, record().start);
        if (record().start < record().submit)
            note(LogFlaw::StartsEarly, fmt::format("starts {} before it is submitted",
                                                   spanText(record().submit - record().start)));
        begin(units, record().start, std::move(placement));
    }

    PlacementPtr place(const std::vector<PartId>& units, const std::vector<int>& leaving,
                       Time now) {
        return m_machine.lines() ? wire(units, leaving, now) : onNodes(units);
    }

    /// A suspended job keeps its nodes to its logged end, unless another job starts on them.
    void begin(const std::vector<PartId>& units, Time now, PlacementPtr placement) {
        m_plan[m_index].stretches.push_back(
            {now, loggedEndOf(m_index) - now, std::move(placement)});
        for (const PartId unit : units)
            m_lastHolders[unit] = m_index;
        if (m_machine.wiresJobs()) m_wired.push_back(m_index);
    }

    /// Whether the holder was suspended for long enough to make way for the current job.
    bool canSuspend(int holder) const {
        if (suspensionOf(holder) == Time::zero()) return false;
        const auto& stretches = m_plan[holder].stretches;
        Time spent = stretches.back().start - stretches.front().start;
        for (std::size_t index = 0; index + 1 < stretches.size(); ++index)
            spent -= stretches[index].run;
        const Time needed = std::min(loggedEndOf(m_index), endOf(holder)) - record().start;
        return stretches.back().start < record().start &&
               spent + needed <= suspensionOf(holder) + kLongestHandover;
    }

    void noteSuspension(int holder) {
        if (PlannedRecord& planned = m_plan[holder]; planned.stretches.size() == 1)
            planned.flaws.push_back(
                {LogFlaw::Suspended, "was suspended for job " + inQuotes(record().name)});
    }

    void stop(int holder) {
        PlannedRecord::Stretch& last = m_plan[holder].stretches.back();
        last.run = record().start - last.start;
    }

    void suspend(int holder) {
        stop(holder);
        m_resumptions.emplace(loggedEndOf(m_index), holder);
    }

    void resumeBefore(Time limit) {
        while (!m_resumptions.empty() && m_resumptions.begin()->first < limit) {
            const auto [now, index] = m_resumptions.extract(m_resumptions.begin()).value();
            if (now >= loggedEndOf(index)) continue;
            m_index = index;
            const std::vector<PartId> units = loggedUnits(now);
            Time free = now;
            for (const PartId unit : units)
                free = std::max(free, freeFrom(unit));
            if (free > now) {
                m_resumptions.emplace(free, index);
            } else if (PlacementPtr placement = place(units, {}, now)) {
                begin(units, now, std::move(placement));
            }
        }
    }

    /// In ascending order; none if there is a flaw.
    std::vector<PartId> loggedUnits(Time now) {
        const LogDetail* detail = m_log.detailOf(record());
        std::vector<PartId> units;
        try {
            if (detail != nullptr && !detail->nodes.empty()) units = unitsListed(detail->nodes);
        } catch (const InputError& error) {
            note(LogFlaw::UnknownNode, "cannot be placed: " + error.cause());
            return {};
        }
        if (units.empty()) note(LogFlaw::NoNodes, "lists no nodes");
        if (!units.empty() && listsNodesOfSlots()) units = slotsOn(units, now);
        std::ranges::sort(units);
        units.erase(std::ranges::unique(units).begin(), units.end());
        return units;
    }

    /// A simulator's list is of the slots themselves.
    bool listsNodesOfSlots() const {
        return hasSlots(m_machine) && m_log.detailOf(record())->hosts > 0;
    }

    /// The job's share of each node: free slots, then those whose jobs can make way, and then those
    /// that come free first.
    std::vector<PartId> slotsOn(const std::vector<int>& nodes, Time now) {
        const std::vector<int>& shares = m_log.detailOf(record())->shares;
        const int count = static_cast<int>(nodes.size());
        const int total = static_cast<int>(std::clamp<double>(record().processors, count, 1e9));
        const int size = m_machine.unitsPerHost();
        std::vector<PartId> units;
        std::vector<std::tuple<Hold, Time, PartId>> choices;
        for (int index = 0; index < count; ++index) {
            const int share = shares.empty() ? evenShare(total, count, index) : shares[index];
            if (share > size) {
                note(LogFlaw::SharesNodes, fmt::format("needs {} slots on {}, which has {}", share,
                                                       nodeName(nodes[index]), size));
                return {};
            }
            choices.clear();
            for (PartId unit = nodes[index] * size; unit < (nodes[index] + 1) * size; ++unit) {
                const Time free = std::max(freeFrom(unit), now);
                const bool isHeld = free > now && now == record().start;
                choices.emplace_back(isHeld ? holdOf(m_lastHolders[unit]) : Hold::Leaving, free,
                                     unit);
            }
            std::ranges::partial_sort(choices, choices.begin() + share);
            for (const auto& choice : std::span(choices).first(share))
                units.push_back(std::get<PartId>(choice));
        }
        return units;
    }

    std::string whyUnknown(std::string_view host) const {
        if (namesItsHosts(m_machine) && m_machine.network() != "flat")
            return "the topology has no host " + inQuotes(host);
        std::string cause = "the node map has no host " + inQuotes(host);
        if (const std::string_view namesake = m_hosts.namesakeOf(host); !namesake.empty())
            cause += ", but has " + inQuotes(namesake) + "; write its names as the log does";
        return cause;
    }

    /// Throws InputError.
    std::vector<PartId> unitsListed(std::string_view list) const {
        std::vector<PartId> units;
        const auto addHost = [&](const std::string& host) {
            const auto unit =
                namesItsHosts(m_machine) ? hostByEitherName(m_hosts, host) : m_hosts.unitOf(host);
            if (!unit) throw InputError(whyUnknown(host));
            units.push_back(*unit);
        };
        const auto numbers = resourceNumbers(list);
        if (!numbers) {
            std::ranges::for_each(hostNames(list), addHost);
            return units;
        }
        const int limit = listsNodesOfSlots() ? m_machine.hostCount() : m_machine.unitCount();
        for (const int number : *numbers) {
            // A map may put the numbers in another order, or may only give the nodes names.
            const auto unit =
                m_hosts.empty() ? std::nullopt : m_hosts.unitOf(std::to_string(number));
            if (!unit && number >= limit)
                throw InputError(fmt::format("it ran on node {}, and the {} machine's last is {}",
                                             number, dimsText(m_machine.dims()), limit - 1));
            units.push_back(unit.value_or(number));
        }
        return units;
    }

    /// Whether a job that is still there as the current one starts was leaving, or suspended.
    bool canMakeWay(int holder) const {
        const Time overlap = loggedEndOf(holder) - record().start;
        const Time length = loggedEndOf(holder) - m_plan[holder].stretches.back().start;
        // A job that would lose half its run, or outlast this one, was sharing the node. Slots
        // already allow for that.
        return canSuspend(holder) || (overlap <= kLongestHandover && 2 * overlap < length &&
                                      (overlap < record().run || hasSlots(m_machine)));
    }

    bool neverEnded(int holder) const {
        return m_hasEnds && wasStillRunning(m_log, m_log.records[holder]);
    }

    /// Where the hosts are a site's own, no job is dropped for an overlap that can be mended.
    Hold holdOf(int holder) const {
        if (canMakeWay(holder)) return Hold::Leaving;
        if (!namesItsHosts(m_machine) || m_plan[holder].stretches.back().start >= record().start)
            return Hold::Firm;
        return neverEnded(holder) ? Hold::NeverEnded : Hold::CanPause;
    }

    /// The jobs that still hold some of `units`. Empty if one of them is there to stay.
    std::optional<std::vector<int>> holdersAboutToLeave(const std::vector<PartId>& units) {
        std::vector<int> holders;
        bool overlaps = false;
        for (const PartId unit : units) {
            const int holder = m_lastHolders[unit];
            if (holder == kNobody || endOf(holder) <= record().start) continue;
            if (std::ranges::count(holders, holder) > 0) continue;
            const LogRecord& other = m_log.records[holder];
            const Time overlap = loggedEndOf(holder) - record().start;
            const Hold hold = holdOf(holder);
            if (hold == Hold::Firm || (hold != Hold::Leaving && !overlaps)) {
                if (std::exchange(overlaps, true)) m_plan[m_index].flaws.pop_back();
                note(LogFlaw::SharesNodes,
                     fmt::format("starts on {} while job {} holds {} for another {}{}",
                                 nodeName(unit / unitsPerNode(m_machine)), inQuotes(other.name),
                                 hasSlots(m_machine) ? "slots that it needs" : "it",
                                 spanText(overlap), clockChangeHint(m_log, other, record().start)));
            }
            if (hold == Hold::Firm) return std::nullopt;
            holders.push_back(holder);
        }
        return holders;
    }

    void endEarly(int holder) {
        const Time overlap = endOf(holder) - record().start;
        m_plan[holder].stretches.back().run -= overlap;
        m_plan[holder].flaws.push_back(
            {LogFlaw::EndsLate, fmt::format("ends {} after job {} starts on its nodes",
                                            spanText(overlap), inQuotes(record().name))});
    }

    static PlacementPtr onNodes(const std::vector<PartId>& units) {
        Placement placement{{}, static_cast<int>(units.size())};
        for (const PartId unit : units)
            placement.parts.add(unit);
        return std::make_shared<const Placement>(std::move(placement));
    }

    PlacementPtr wire(const std::vector<PartId>& units, const std::vector<int>& leaving, Time now) {
        PositionSets sets{};
        for (const PartId unit : units) {
            const auto coordinates = m_machine.coordinatesOf(unit);
            for (int axis = 0; axis < kAxes; ++axis)
                sets[axis] |= 1U << coordinates[axis];
        }
        if (volumeOf(sets) != std::ssize(units)) {
            note(LogFlaw::NoBox,
                 fmt::format("ran on {} that are not a box; a grid or flat machine takes any nodes",
                             counted(std::ssize(units), "unit")));
            return nullptr;
        }
        std::erase_if(m_wired, [&](int index) { return endOf(index) <= now; });
        PartSet available = m_machine.allParts();
        for (const int index : m_wired)
            if (std::ranges::count(leaving, index) == 0)
                available.remove(m_plan[index].stretches.back().placement->parts);

        const bool drawn = m_tori.random.forItem(m_index).chance(m_tori.fraction);
        const Topology wanted =
            m_log.detailOf(record())->topology.value_or(drawn ? Topology::Torus : Topology::Mesh);
        if (wanted == Topology::Twisted) {
            note(LogFlaw::NoWiring, "ran as a twisted torus, which this network cannot make");
            return nullptr;
        }
        auto placement = placeOn(m_machine, available, sets, wanted);
        if (!placement && wanted == Topology::Torus) {
            placement = placeOn(m_machine, available, sets, Topology::Mesh);
            if (placement) note(LogFlaw::NoTorus, "finds too few free links for a torus");
        }
        if (placement) return std::make_shared<const Placement>(std::move(*placement));
        note(LogFlaw::NoWiring, "ran on units that the free links of this network cannot join");
        return nullptr;
    }

    const JobLog& m_log;
    const Machine& m_machine;
    const NodeMap& m_hosts;
    const TorusDraw& m_tori;
    std::vector<PlannedRecord> m_plan;
    std::vector<int> m_lastHolders;               ///< by unit
    std::vector<int> m_wired;                     ///< the records that may still hold links
    std::set<std::pair<Time, int>> m_resumptions; ///< the soonest that a suspended record goes on
    bool m_hasEnds;
    int m_index = 0;
};

} // namespace

std::optional<PartId> hostByEitherName(const NodeMap& hosts, std::string_view name) {
    if (const auto host = hosts.unitOf(name)) return host;
    const std::string_view namesake = hosts.namesakeOf(name);
    const auto isFull = [](std::string_view host) { return host.find('.') != host.npos; };
    if (namesake.empty() || (isFull(namesake) && isFull(name))) return std::nullopt;
    return hosts.unitOf(namesake);
}

std::vector<PlannedRecord> planLog(const JobLog& log, const Machine& machine, const NodeMap& hosts,
                                   const TorusDraw& tori, const std::stop_token& stop) {
    return LogPlanner(log, machine, hosts, tori).plan(stop);
}

} // namespace toroscope
