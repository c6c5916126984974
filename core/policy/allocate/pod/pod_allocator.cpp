#include "core/policy/allocate/pod/pod_allocator.h"

#include "core/base/phrases.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace toroscope {
namespace {

/// Of a cube's free chips: a bit for the first of each aligned block of so many.
std::uint64_t freeBlocks(std::uint64_t free, int chips) {
    constexpr std::array<std::uint64_t, 6> kFirsts{0x5555555555555555, 0x1111111111111111,
                                                   0x0101010101010101, 0x0001000100010001,
                                                   0x0000000100000001, 0x0000000000000001};
    for (int level = 0; 1 << level < chips; ++level)
        free &= free >> (1 << level) & kFirsts[level];
    return free;
}

/// The first block whose twin is not free, so that no larger block is split; or else the first of
/// the smallest that must be.
int tightestBlock(std::uint64_t free, int chips) {
    for (; chips < pod::kChipsInCube; chips *= 2) {
        const std::uint64_t pairs = freeBlocks(free, 2 * chips);
        if (const std::uint64_t lone = freeBlocks(free, chips) & ~(pairs | pairs << chips))
            return std::countr_zero(lone);
    }
    return 0;
}

bool anyCubeHasBlock(std::span<const std::uint64_t> cubes, int chips) {
    return std::ranges::any_of(cubes, [=](auto free) { return freeBlocks(free, chips) != 0; });
}

int addCubeList(AllocationWalk& walk, std::string title, std::span<const int> cubes) {
    PartSet items(pod::kMostCubes / 64);
    for (const int cube : cubes)
        items.add(cube);
    return walk.addList(std::move(title), std::move(items), [](int cube) {
        return WalkList::Item{pod::cubeName(cube), cube * pod::kChipsInCube};
    });
}

std::vector<PartId> freeChipsOf(std::span<const int> cubes, const PartSet& available) {
    PartList chips;
    for (const int cube : cubes)
        chips.addWord(cube, available.words()[cube]);
    return chips.ids();
}

void walkMesh(const PodMachine& machine, const Question& question,
              const std::optional<Placement>& placement, AllocationWalk& walk) {
    static constexpr std::array<std::string_view, 4> kCode{
        "a slice below 64 chips is a mesh inside one cube",
        "find the cubes with an aligned free block of its size; if none: wait",
        "choose the fullest of them",
        "take the block that leaves the cube's larger blocks whole",
    };
    const PartSet& available = question.available;
    const int chips = question.request.units;
    const Dims& shape = question.request.shape;
    const std::string sides = sidesText({shape[0], shape[1], shape[2]});
    std::vector<int> roomy;
    for (int cube = 0; cube < machine.cubeCount(); ++cube)
        if (freeBlocks(available.words()[cube], chips) != 0) roomy.push_back(cube);

    walk.begin(kCode, "chip", machine.unitsIn(available));
    addCubeList(walk, "Cubes with room", roomy);
    walk.say(0, fmt::format("A {} mesh fits inside one cube, and uses no optical link.", sides));
    if (!placement) {
        walk.say(1, fmt::format("No cube has an aligned {} block of free chips.", sides));
        return;
    }
    walk.hold(freeChipsOf(roomy, available));
    walk.say(1, fmt::format("{} {} room for it.", counted(std::ssize(roomy), "cube"),
                            roomy.size() == 1 ? "has" : "have"));

    const std::vector<PartId> taken = placement->units();
    const int cube = pod::cubeOf(taken.front());
    const std::vector<PartId> free = freeChipsOf({&cube, 1}, available);
    walk.hold(free);
    walk.say(2,
             machine.isWholeIn(available, cube)
                 ? fmt::format("Only whole cubes have room, so it breaks into the first, {}.",
                               pod::cubeName(cube))
             : free.size() == pod::kChipsInCube
                 ? fmt::format("Cube {} lacks an optical link, so it is of use only to meshes.",
                               pod::cubeName(cube))
                 : fmt::format("The fullest is {}, with {}. Filling it keeps other cubes whole.",
                               pod::cubeName(cube), counted(std::ssize(free), "free chip")),
             free.front());
    walk.move(taken);
    walk.changeAvailable(-chips);
    walk.say(3, fmt::format("It takes {}.", pod::chipsText(taken)), taken.front());
}

} // namespace

std::optional<Placement> PodAllocator::place(const Question& question, AllocationWalk* walk) const {
    return question.request.units < pod::kChipsInCube ? placeMesh(question, walk)
                                                      : placeTorus(question, walk);
}

bool PodAllocator::fits(const Question& question) const {
    const int chips = question.request.units;
    if (chips >= pod::kChipsInCube) return fitsTorus(question.available, question.request);
    return anyCubeHasBlock(std::span(question.available.words()).first(m_pod.cubeCount()), chips);
}

std::optional<Placement> PodAllocator::placeMesh(const Question& question,
                                                 AllocationWalk* walk) const {
    const int chips = question.request.units;
    const auto& words = question.available.words();
    int fullest = -1;
    int leastRoom = pod::kChipsInCube + 2;
    for (int cube = 0; cube < m_pod.cubeCount() && leastRoom > chips; ++cube) {
        // An empty cube that has lost a link goes before a whole one.
        const int room =
            std::popcount(words[cube]) + (m_pod.isWholeIn(question.available, cube) ? 1 : 0);
        if (room >= leastRoom || freeBlocks(words[cube], chips) == 0) continue;
        fullest = cube;
        leastRoom = room;
    }
    std::optional<Placement> placement;
    if (fullest >= 0)
        placement = PodMachine::meshOn(
            fullest * pod::kChipsInCube + tightestBlock(words[fullest], chips), chips);
    if (walk != nullptr) walkMesh(m_pod, question, placement, *walk);
    return placement;
}

Request PodAllocator::largestRequest(const PartSet& available) const {
    for (auto cubes = static_cast<int>(m_pod.wholeCubesIn(available).size()); cubes > 0; --cubes)
        for (const Sides& box : pod::boxesOfCubes(cubes))
            if (Request torus = pod::sliceRequest(box, Topology::Torus);
                fitsTorus(available, torus))
                return torus;
    for (int chips = pod::kChipsInCube / 2; chips > 0; chips /= 2)
        if (anyCubeHasBlock(std::span(available.words()).first(m_pod.cubeCount()), chips))
            return pod::sliceRequest(pod::meshOfChips(chips), Topology::Mesh);
    return {0};
}

std::vector<PartId> PodAllocator::chipsOf(std::span<const int> cubes) {
    std::vector<PartId> chips;
    for (const int cube : cubes)
        for (int chip = 0; chip < pod::kChipsInCube; ++chip)
            chips.push_back(cube * pod::kChipsInCube + chip);
    return chips;
}

bool PodAllocator::beginWithWholeCubes(const Question& question,
                                       std::span<const std::string_view> code,
                                       AllocationWalk& walk) const {
    const Request& request = question.request;
    const std::vector<int> whole = m_pod.wholeCubesIn(question.available);
    const auto free = static_cast<int>(whole.size());
    const int needed = request.units / pod::kChipsInCube;
    walk.begin(code, "cube", free, pod::kChipsInCube);
    addCubeList(walk, "Whole free cubes", whole);
    walk.say(0, fmt::format("Its {} needs {}: free, with every chip and optical link working.",
                            pod::sliceText(sidesOf(request), request.topology),
                            counted(needed, "whole cube")));
    walk.hold(chipsOf(whole));
    std::string count = fmt::format("{} {} free, and it needs {}.",
                                    free == 0 ? "No whole cube" : counted(free, "whole cube"),
                                    free > 1 ? "are" : "is", needed);
    if (const int stray = m_pod.unitsIn(question.available) - free * pod::kChipsInCube;
        free < needed && stray > 0)
        count += fmt::format(" Cubes that are partly taken, or have a part down, hold {}{}.",
                             free > 0 ? "the other " : "the ", counted(stray, "free chip"));
    walk.say(0, std::move(count));
    return free >= needed;
}

void PodAllocator::takeCubes(std::span<const int> cubes, AllocationWalk& walk) {
    walk.move(chipsOf(cubes));
    for (const int cube : cubes)
        walk.erase(0, cube);
    walk.changeAvailable(-static_cast<int>(cubes.size()));
}

void PodAllocator::walkRelease(const PartSet& available, std::span<const PartId> nodes,
                               AllocationWalk& walk) const {
    static constexpr std::array<std::string_view, 3> kCode{
        "look the job up in the task list",
        "mark its chips free",
        "remove the job from the task list",
    };
    walk.begin(kCode, "chip", m_pod.unitsIn(available));
    walk.hold(nodes);
    walk.step(0, "Chips to give back: {0}.", {std::ssize(nodes)});
    walk.move(nodes);
    walk.changeAvailable(static_cast<int>(nodes.size()));
    walk.step(1, "They are free again. No other job's switch settings change.");
    walk.hold({});
    walk.step(2, "The job leaves the task list.");
}

} // namespace toroscope
