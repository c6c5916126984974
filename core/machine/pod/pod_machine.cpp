#include "core/machine/pod/pod_machine.h"

#include "core/base/input_error.h"
#include "core/base/number_ranges.h"
#include "core/base/phrases.h"
#include "core/machine/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace toroscope {
namespace {

constexpr std::uint64_t kOneFace = (1U << pod::kLinksOnFace) - 1;

std::array<std::int16_t, kAxes> asPlacementBox(const Sides& sides) {
    return {static_cast<std::int16_t>(sides[0]), static_cast<std::int16_t>(sides[1]),
            static_cast<std::int16_t>(sides[2])};
}

} // namespace

PodMachine::PodMachine(const MachineKind& kind, int cubes, bool twists)
    : Machine(kind, "optical-pod", {cubes * pod::kChipsInCube}, pod::kChipsInHost),
      m_twists(twists) {
    std::vector<PartId> optics;
    for (int word = cubes; word <= switchWord(); ++word)
        for (int ocs = 0; ocs < pod::kSwitches; ++ocs)
            optics.push_back(64 * word + ocs);
    addLinks(switchWord() + 1, optics);
    for (int cube = 0; cube < cubes; ++cube) {
        m_cubes.push_back({"cube", pod::cubeName(cube)});
        m_cubes.back().parts.addWord(cube, ~std::uint64_t{0});
    }
}

bool PodMachine::isBuiltLike(const Machine& other) const {
    return m_twists == podOf(other)->m_twists;
}

std::optional<pod::OpticalLink> PodMachine::linkOf(PartId part) const {
    if (isUnit(part) || switchOf(part)) return std::nullopt;
    const int side = part / 64 - cubeCount();
    return pod::OpticalLink{side / 2, part % 64, side % 2 == 0};
}

std::optional<int> PodMachine::switchOf(PartId part) const {
    return part / 64 == switchWord() ? std::optional(part % 64) : std::nullopt;
}

std::vector<int> PodMachine::wholeCubesIn(const PartSet& parts) const {
    std::vector<int> cubes;
    cubes.reserve(cubeCount());
    for (int cube = 0; cube < cubeCount(); ++cube)
        if (isWholeIn(parts, cube)) cubes.push_back(cube);
    return cubes;
}

double PodMachine::paceWith(const PartSet& down) {
    const std::uint64_t switches = down.words().back();
    int lost = 0;
    for (int axis = 0; axis < kAxes; ++axis)
        lost = std::max(lost, std::popcount(switches >> axis * pod::kLinksOnFace & kOneFace));
    return std::max(pod::kLinksOnFace - lost, 1) / static_cast<double>(pod::kLinksOnFace);
}

Placement PodMachine::torusOn(const std::vector<int>& cubes, const Sides& sides,
                              Topology topology) const {
    Placement placement{.unitCount = static_cast<int>(cubes.size()) * pod::kChipsInCube,
                        .topology = topology,
                        .box = asPlacementBox(sides)};
    std::vector<int> ascending = cubes;
    std::ranges::sort(ascending);
    placement.parts.reserveWords(3 * cubes.size());
    for (const int cube : ascending)
        placement.parts.addWord(cube, ~std::uint64_t{0});
    for (const int cube : ascending)
        for (const bool plus : {true, false})
            placement.parts.addWord(linkWord(cube, plus), kEverySwitch);
    if (ascending == cubes) return placement;
    placement.rankOrder = std::make_shared<const RankOrder>([cubes](std::vector<PartId>& ranks) {
        for (int rank = 0; rank < std::ssize(ranks); ++rank)
            ranks[rank] =
                cubes[rank / pod::kChipsInCube] * pod::kChipsInCube + rank % pod::kChipsInCube;
    });
    return placement;
}

Placement PodMachine::meshOn(PartId first, int chips) {
    Placement placement{.unitCount = chips, .box = asPlacementBox(pod::meshOfChips(chips))};
    placement.parts.addWord(pod::cubeOf(first), ((std::uint64_t{1} << chips) - 1) << first % 64);
    return placement;
}

int PodMachine::spanOf(const Placement& placement) const {
    return static_cast<int>(std::ranges::count_if(
        placement.parts.words(), [&](const auto& word) { return word.index < cubeCount(); }));
}

std::vector<PartGroup> PodMachine::groupsAround(PartId part) const {
    if (isUnit(part)) {
        const int host = part / pod::kChipsInHost;
        return {{"host", pod::hostName(host), unitsOfHost(host)}, m_cubes[pod::cubeOf(part)]};
    }
    const auto link = linkOf(part);
    if (!link) return {};
    PartGroup face{"face", pod::faceName(*link)};
    face.parts.addWord(part / 64, kOneFace << pod::axisOfSwitch(link->ocs) * pod::kLinksOnFace);
    return {face};
}

std::string PodMachine::caption() const {
    return "optical pod of " + counted(cubeCount(), "cube");
}

std::string_view PodMachine::partNoun(PartId part) const {
    return switchOf(part) ? switchNoun() : Machine::partNoun(part);
}

std::string PodMachine::partName(PartId part) const {
    if (const auto ocs = switchOf(part)) return pod::switchName(*ocs);
    const auto link = linkOf(part);
    return link ? pod::linkName(*link) : pod::chipName(part);
}

nlohmann::ordered_json PodMachine::layoutJson() const {
    return {{"cubes", cubeCount()},
            {"chips_per_cube", pod::kChipsInCube},
            {"chips_per_host", pod::kChipsInHost},
            {"links_per_cube", 2 * pod::kSwitches},
            {"switches", pod::kSwitches}};
}

RequestOrRefusal PodMachine::requestFor(const Need& need) const {
    return pod::sliceFor(need, cubeCount(), m_twists);
}

std::optional<std::string> PodMachine::flawIn(const HandPlace& place) const {
    if (auto flaw = Machine::flawIn(place)) return flaw;
    const auto& chips = std::get<std::vector<PartId>>(place);
    const auto count = static_cast<int>(chips.size());
    const int run = std::min(count, pod::kChipsInCube);
    if (!std::has_single_bit(static_cast<unsigned>(run)) || count % run != 0)
        return fmt::format("no slice has {}; it has 1, 2, 4, 8, 16 or 32, or whole cubes of 64",
                           counted(count, "chip"));
    for (int rank = 0; rank < count; ++rank) {
        const PartId first = chips[rank - rank % run];
        if (chips[rank] / run == first / run) continue;
        if (run < pod::kChipsInCube)
            return fmt::format("a mesh of {0} chips is {0} consecutive numbers from a multiple of "
                               "{0}, such as {1}-{2}",
                               run, first / run * run, first / run * run + run - 1);
        return fmt::format("a slice of {} chips is whole cubes, one after another, and node {} "
                           "comes before the end of cube {}, which is nodes {}-{}",
                           count, chips[rank], pod::cubeName(pod::cubeOf(first)), first / run * run,
                           first / run * run + run - 1);
    }
    return std::nullopt;
}

std::optional<Placement> PodMachine::placeAt(const PartSet& available, const HandPlace& place,
                                             Topology topology) const {
    const auto count = static_cast<int>(std::get<std::vector<PartId>>(place).size());
    const RequestOrRefusal slice = requestFor({.units = count, .topology = topology});
    const auto* request = std::get_if<Request>(&slice);
    return request != nullptr ? placeJobAt(available, place, *request, count) : std::nullopt;
}

std::optional<Placement> PodMachine::placeJobAt(const PartSet& available, const HandPlace& place,
                                                const Request& request, int /*size*/) const {
    const auto& chips = std::get<std::vector<PartId>>(place);
    if (std::ssize(chips) != request.units || flawIn(place)) return std::nullopt;
    Placement placement;
    if (request.units < pod::kChipsInCube) {
        placement = meshOn(std::ranges::min(chips), request.units);
    } else {
        std::vector<int> cubes;
        for (std::size_t rank = 0; rank < chips.size(); rank += pod::kChipsInCube)
            cubes.push_back(pod::cubeOf(chips[rank]));
        const Dims& shape = request.shape;
        placement = torusOn(cubes, {shape[0], shape[1], shape[2]}, request.topology);
    }
    if (!available.containsAll(placement.parts)) return std::nullopt;
    return placement;
}

std::string PodMachine::placeText(const Placement& placement) const {
    // A program's faulty proposal is no slice, and nor are several reservations taken together.
    if (placement.box[0] == 0) return someRanges("chip", placement.units());
    return pod::chipsText(placement.ranks());
}

nlohmann::ordered_json PodMachine::placementJson(const Placement& placement) const {
    if (placement.box[0] == 0) return Machine::placementJson(placement);
    return {{"shape", dimsText(placement.sides())},
            {"topology", topologyName(placement.topology)},
            {"cubes", pod::Slice::of(placement).cubes},
            {"nodes", placement.ranks()}};
}

std::string PodMachine::placementKeys(const Placement& placement) const {
    return fmt::format(R"("shape":"{}","topology":"{}","cubes":[{}],{})",
                       dimsText(placement.sides()), topologyName(placement.topology),
                       fmt::join(pod::Slice::of(placement).cubes, ","),
                       Machine::placementKeys(placement));
}

std::vector<int> PodMachine::hopsAlong(int /*axis*/, int /*from*/) const {
    throw InputError("a pod has no fixed distances, since its switches are set for each job");
}

int PodMachine::diameter() const {
    const Sides sides = pod::boxesOfCubes(cubeCount()).front();
    return std::reduce(sides.begin(), sides.end()) / 2;
}

} // namespace toroscope
