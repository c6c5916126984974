#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/slurm/allocators.h"
#include "core/policy/allocate/slurm/node_rule.h"
#include "core/policy/allocate/stepwise.h"
#include "core/policy/allocate/tailored.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

/// Places a job's segments in turn, each by the rule of a topology.
class ClusterAllocator final : public StepwiseAllocator, public TailoredAllocator {
public:
    ClusterAllocator(MachinePtr machine, NodeRulePtr rule, bool segmentsCanClash)
        : m_owner(std::move(machine)), m_machine(asCluster(*m_owner)), m_rule(std::move(rule)),
          m_segmentsCanClash(segmentsCanClash) {}

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        NodeSearch search(m_machine, question.available, question.request, walk);
        const int hosts = question.request.hosts();
        const int size = segmentOf(question.request);
        if (walk != nullptr) tellCount(search, question.request, *walk);
        if (search.freeCount() < hosts || hosts % size != 0) return std::nullopt;
        const int segments = hosts / size;
        if (walk == nullptr && !m_rule->chooseAll(search, size, segments)) return std::nullopt;
        for (int segment = 0; walk != nullptr && segment < segments; ++segment) {
            search.beginSegment(segment, segments);
            if (!m_rule->choose(search, size)) return std::nullopt;
        }
        return search.placement();
    }

    bool fits(const Question& question) const override {
        NodeSearch search(m_machine, question.available, question.request);
        const int hosts = question.request.hosts();
        const int size = segmentOf(question.request);
        return search.freeCount() >= hosts && hosts % size == 0 &&
               m_rule->segmentsThatFit(search, size, hosts / size) == hosts / size;
    }

    bool fullerNeverHelps() const override { return !m_segmentsCanClash; }

    bool anyUnitsWillDo() const override {
        return m_machine.unitsPerHost() == 1 && m_rule->anyNodesWillDo();
    }

    AllocatorPtr tailoredTo(std::span<const Request> requests) const override {
        const auto canClash = [&](const Request& request) {
            return request.segment > 0 && m_rule->segmentsCanClash(request.segment);
        };
        return std::make_shared<ClusterAllocator>(m_owner, m_rule,
                                                  std::ranges::any_of(requests, canClash));
    }

    /// Of whole nodes, in the machine's segments if it has any; or else on part of one node.
    Request largestRequest(const PartSet& available) const override {
        const int slots = m_machine.unitsPerHost();
        Request request = largestWith(available, slots);
        if (request.units > 0 || slots == 1) return request;
        int most = 0;
        for (int host = 0; host < m_machine.hostCount(); ++host)
            most = std::max(most, freeSlotsOn(m_machine, available, host));
        return most > 0 ? largestWith(available, most) : request;
    }

    void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                     AllocationWalk& walk) const override {
        static constexpr std::array<std::string_view, 3> kCode{
            "look the job up in the task list",
            "mark all that it holds as free",
            "remove the job from the task list",
        };
        const std::string_view noun = m_machine.unitNoun();
        walk.begin(kCode, noun, m_machine.unitsIn(available));
        walk.hold(nodes);
        walk.say(0, fmt::format("The job gives back {}.", countedAs(std::ssize(nodes), noun)));
        if (!nodes.empty()) {
            walk.move(nodes);
            walk.changeAvailable(static_cast<int>(nodes.size()));
            walk.say(1, fmt::format("Free again: {}.", holdingText(nodes)), nodes.front());
        }
        walk.hold({});
        walk.step(2, "The job leaves the task list.");
    }

    std::string holdingText(std::span<const PartId> nodes) const override {
        Placement held{.unitCount = static_cast<int>(nodes.size())};
        for (const PartId node : nodes)
            held.parts.add(node);
        return m_machine.placeText(held);
    }

private:
    static int segmentOf(const Request& request) {
        return request.segment > 0 ? request.segment : std::max(request.hosts(), 1);
    }

    Request largestWith(const PartSet& available, int slots) const {
        Request request{.slotsPerHost = m_machine.unitsPerHost() > 1 ? slots : 0};
        NodeSearch search(m_machine, available, request);
        int hosts = m_rule->largest(search);
        if (const int size = m_machine.segment(); size > 0) {
            const int segments = m_rule->segmentsThatFit(search, size, search.freeCount() / size);
            if (segments > 0) hosts = segments * size;
            if (segments > 1) request.segment = size;
        }
        request.units = hosts * slots;
        return request;
    }

    void tellCount(NodeSearch& search, const Request& request, AllocationWalk& walk) const {
        const int free = search.freeCount();
        const int hosts = request.hosts();
        walk.begin(m_rule->code(), "node", free, std::max(request.slotsPerHost, 1));
        std::string needs = countedAs(hosts, "node");
        if (request.slotsPerHost > 0)
            needs += " with " + countedAs(request.slotsPerHost, "free slot");
        if (hosts % segmentOf(request) != 0) {
            search.refuse(
                NodeSearch::kCountLine,
                fmt::format("{} is not a multiple of the segment of {}", hosts, request.segment));
        } else if (free < hosts) {
            search.refuse(NodeSearch::kCountLine,
                          fmt::format("it needs {}, and only {} available", needs,
                                      free == 1 ? "1 is" : fmt::format("{} are", free)));
        } else {
            if (request.segment > 0) needs += fmt::format(", in segments of {}", request.segment);
            search.weigh(NodeSearch::kCountLine,
                         fmt::format("It needs {}. Available: {}.", needs, free), {});
        }
    }

    MachinePtr m_owner;
    const ClusterMachine& m_machine;
    NodeRulePtr m_rule;
    bool m_segmentsCanClash;
};

AllocatorPtr clusterAllocatorBy(NodeRulePtr (*makeRule)(const ClusterMachine&),
                                const MachinePtr& machine) {
    NodeRulePtr rule = makeRule(asCluster(*machine));
    const bool canClash = rule->segmentsCanClash(machine->hostCount());
    return std::make_shared<ClusterAllocator>(machine, std::move(rule), canClash);
}

} // namespace

AllocatorPtr makeSlurmAllocator(const AllocatorContext& context) {
    // In the order of TopologyPlugin.
    constexpr std::array kRules{&makeFlatRule, &makeTreeRule, &makeBlockRule, &makeRingRule,
                                &makeTorusRule};
    const TopologyPlugin plugin = asCluster(*context.machine).cluster().plugin;
    return clusterAllocatorBy(kRules.at(static_cast<std::size_t>(plugin)), context.machine);
}

AllocatorPtr makeAnyNodes(const AllocatorContext& context) {
    return clusterAllocatorBy(&makeFlatRule, context.machine);
}

} // namespace toroscope
