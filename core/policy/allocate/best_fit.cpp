#include "core/policy/allocate/best_fit.h"

#include "core/base/phrases.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/stepwise.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 4> kBestFitCode{
    "list the nodes with enough free slots", "if they are too few: wait",
    "for each of the fullest, as many as needed:", "    take its lowest free slots"};
constexpr std::array<std::string_view, 2> kSlotReleaseCode{"for each node of the job:",
                                                           "    give its slots back"};

struct NodeRoom {
    int free;
    int host;

    auto operator<=>(const NodeRoom&) const = default;
};

class BestFitSlots final : public StepwiseAllocator {
public:
    explicit BestFitSlots(MachinePtr machine) : m_machine(std::move(machine)) {}

    bool fits(const Question& question) const override {
        int wanted = question.request.hosts();
        forEachRoom(question.available, shareOf(question.request),
                    [&](NodeRoom /*room*/) { return --wanted > 0; });
        return wanted == 0;
    }

    std::optional<Placement> place(const Question& question, AllocationWalk* walk) const override {
        const int share = shareOf(question.request);
        const int wanted = question.request.hosts();
        std::vector<NodeRoom> rooms;
        int exact = 0;
        forEachRoom(question.available, share, [&](NodeRoom room) {
            rooms.push_back(room);
            exact += room.free == share ? 1 : 0;
            return exact < wanted || walk != nullptr;
        });
        if (walk != nullptr) walkListing(question, rooms, *walk);
        if (std::ssize(rooms) < wanted) return std::nullopt;

        std::ranges::partial_sort(rooms, rooms.begin() + wanted);
        rooms.resize(wanted);
        if (walk != nullptr) walkTaking(question, rooms, *walk);
        std::vector<int> hosts(wanted);
        std::ranges::transform(rooms, hosts.begin(), &NodeRoom::host);
        std::ranges::sort(hosts);
        return placementOnHosts(*m_machine, question.available, hosts, question.request);
    }

    void walkRelease(const PartSet& available, std::span<const PartId> nodes,
                     AllocationWalk& walk) const override {
        walk.begin(kSlotReleaseCode, kSlotNoun, m_machine->unitsIn(available));
        walk.hold(nodes);
        walk.say(0, "The job gives back " + counted(std::ssize(nodes), kSlotNoun) + '.');
        const int size = m_machine->unitsPerHost();
        for (auto first = nodes.begin(); first != nodes.end();) {
            const int host = *first / size;
            const auto last = std::ranges::find_if(
                first, nodes.end(), [&](PartId unit) { return unit / size != host; });
            const int count = static_cast<int>(last - first);
            walk.move({first, last});
            walk.changeAvailable(count);
            walk.say(1,
                     fmt::format("{} gets back {}, and has {} free.", m_machine->siteNameOf(host),
                                 counted(count, kSlotNoun),
                                 freeSlotsOn(*m_machine, available, host) + count),
                     *first);
            first = last;
        }
    }

    /// Of the jobs that give only a size, and so take as few nodes as could hold them.
    Request largestRequest(const PartSet& available) const override {
        const int size = m_machine->unitsPerHost();
        std::vector<int> hostsByFree(size + 1);
        forEachRoom(available, 1, [&](NodeRoom room) { return ++hostsByFree[room.free] > 0; });
        Request largest{0};
        for (int share = size, hosts = 0; share > 0; --share) {
            hosts += hostsByFree[share];
            const int usable = share == size ? hosts : std::min(hosts, (size - 1) / (size - share));
            if (usable * share > largest.units)
                largest = {.units = usable * share, .slotsPerHost = share};
        }
        return largest;
    }

    std::string holdingText(std::span<const PartId> nodes) const override {
        std::vector<PartId> units(nodes.begin(), nodes.end());
        std::ranges::sort(units);
        return slotsText(*m_machine, units);
    }

private:
    static int shareOf(const Request& request) { return std::max(request.slotsPerHost, 1); }

    /// Visits the nodes that have `share` slots free, in order, until `visit` returns false. On a
    /// busy machine most words are empty, so it goes by the free bits.
    template <typename Visit>
    void forEachRoom(const PartSet& available, int share, const Visit& visit) const {
        const int size = m_machine->unitsPerHost();
        const std::vector<std::uint64_t>& words = available.words();
        for (int from = 0; from < m_machine->unitCount();) {
            const std::uint64_t rest = words[from / 64] >> (from % 64);
            if (rest == 0) {
                from += 64 - from % 64;
                continue;
            }
            const int host = (from + std::countr_zero(rest)) / size;
            const int free = freeSlotsOn(*m_machine, available, host);
            if (free >= share && !visit(NodeRoom{free, host})) return;
            from = (host + 1) * size;
        }
    }

    void walkListing(const Question& question, const std::vector<NodeRoom>& rooms,
                     AllocationWalk& walk) const {
        const Request& request = question.request;
        walk.begin(kBestFitCode, kSlotNoun, m_machine->unitsIn(question.available));
        walk.addList("Nodes with room", hostsWithRoom(*m_machine, question.available, request),
                     [machine = m_machine, available = question.available](int host) {
                         return WalkList::Item{fmt::format("{}: {} free", machine->siteNameOf(host),
                                                           freeSlotsOn(*machine, available, host)),
                                               host * machine->unitsPerHost()};
                     });
        const std::string found = fmt::format(
            "{} {} {} free", rooms.empty() ? "no node" : counted(std::ssize(rooms), "node"),
            rooms.size() > 1 ? "have" : "has", counted(shareOf(request), kSlotNoun));
        walk.say(0, fmt::format("The job needs {}, and {}.", requestText(request), found));
        if (std::ssize(rooms) < request.hosts())
            walk.say(1, fmt::format("It takes {}, but {}{}.", counted(request.hosts(), "node"),
                                    rooms.empty() ? "" : "only ", found));
    }

    void walkTaking(const Question& question, const std::vector<NodeRoom>& rooms,
                    AllocationWalk& walk) const {
        for (const auto [free, host] : rooms) {
            const std::vector<PartId> units =
                placementOnHosts(*m_machine, question.available, std::array{host}, question.request)
                    .units();
            walk.hold(m_machine->unitsOfHost(host).ids());
            walk.say(2,
                     fmt::format("{} is the fullest node in the list, with {} free.",
                                 m_machine->siteNameOf(host), counted(free, kSlotNoun)),
                     units.front());
            walk.move(units);
            walk.erase(0, host);
            walk.changeAvailable(-static_cast<int>(units.size()));
            walk.say(3, "The job takes " + slotsText(*m_machine, units) + '.', units.front());
        }
    }

    MachinePtr m_machine;
};

} // namespace

AllocatorPtr makeBestFitSlots(const AllocatorContext& context) {
    return std::make_shared<BestFitSlots>(context.machine);
}

} // namespace toroscope
