#include "core/policy/allocate/outlook.h"
#include "core/policy/allocate/pod/allocators.h"
#include "core/policy/allocate/pod/pod_allocator.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

class AnyCubes final : public PodAllocator {
public:
    using PodAllocator::PodAllocator;

private:
    bool fitsTorus(const PartSet& available, const Request& request) const override {
        int missing = request.units / pod::kChipsInCube;
        for (int cube = 0; cube < machine().cubeCount() && missing > 0; ++cube)
            missing -= machine().isWholeIn(available, cube) ? 1 : 0;
        return missing == 0;
    }

    std::optional<Placement> placeTorus(const Question& question,
                                        AllocationWalk* walk) const override {
        static constexpr std::array<std::string_view, 4> kCode{
            "count the whole free cubes; if too few: wait",
            "after a failure: keep the job's cubes that are still whole",
            "fill each empty position with the first whole free cube",
            "set the switches to join the cubes' faces",
        };
        const Request& request = question.request;
        if (walk != nullptr) beginWithWholeCubes(question, kCode, *walk);
        if (!fitsTorus(question.available, request)) return std::nullopt;

        const std::vector<int> old = formerCubes(question);
        std::vector<int> cubes = machine().wholeCubesIn(question.available);
        if (old.empty()) {
            cubes.resize(request.units / pod::kChipsInCube);
        } else {
            cubes = withSpares(question, old, std::move(cubes));
        }
        if (walk != nullptr) tell(request, old, cubes, *walk);
        return machine().torusOn(cubes, sidesOf(request), request.topology);
    }

    // Only a start looks back, so reservations and refusals hold for any job with this request.
    static std::vector<int> formerCubes(const Question& question) {
        if (question.outlook == nullptr || question.purpose != Purpose::Start) return {};
        const auto& vacated = question.outlook->vacated();
        const auto own = vacated.find(question.job);
        return own == vacated.end() ? std::vector<int>() : pod::Slice::of(*own->second).cubes;
    }

    std::vector<int> withSpares(const Question& question, std::vector<int> cubes,
                                std::vector<int> spares) const {
        std::erase_if(spares, [&](int cube) { return std::ranges::count(cubes, cube) > 0; });
        // Another job that was stopped would like its own cubes back too.
        std::ranges::stable_partition(spares, [&](int cube) {
            return std::ranges::none_of(question.outlook->vacated(), [=](const auto& other) {
                return other.second->parts.word(cube) != 0;
            });
        });
        auto spare = spares.begin();
        for (int& cube : cubes)
            if (!machine().isWholeIn(question.available, cube)) cube = *spare++;
        return cubes;
    }

    static void tell(const Request& request, const std::vector<int>& old,
                     const std::vector<int>& cubes, AllocationWalk& walk) {
        std::vector<int> kept;
        std::vector<int> lost;
        std::vector<int> spares;
        for (std::size_t index = 0; index < old.size(); ++index) {
            (old[index] == cubes[index] ? kept : spares).push_back(cubes[index]);
            if (old[index] != cubes[index]) lost.push_back(old[index]);
        }
        if (!kept.empty()) {
            walk.hold(chipsOf(kept));
            walk.say(1, fmt::format("A failure stopped this job. It keeps {} in the same "
                                    "position{}.",
                                    pod::cubesText(kept), kept.size() == 1 ? "" : "s"));
        }
        takeCubes(cubes, walk);
        if (old.empty()) {
            walk.say(2, fmt::format("It takes {}.{}", pod::cubesText(cubes),
                                    cubes.size() == 1 ? ""
                                                      : " Any would do: the switches can join "
                                                        "cubes that are not neighbours."));
        } else if (!spares.empty()) {
            walk.hold(chipsOf(spares));
            walk.say(2,
                     fmt::format("Spare {} take{} the place of {}.", pod::cubesText(spares),
                                 spares.size() == 1 ? "s" : "", pod::cubesText(lost)),
                     spares.front() * pod::kChipsInCube);
        }
        walk.hold(chipsOf(cubes));
        walk.say(3, fmt::format("The 48 switches join {} into its {}.{}",
                                cubes.size() == 1 ? "the cube's opposite faces" : "the cubes",
                                pod::sliceText(sidesOf(request), request.topology),
                                request.topology == Topology::Twisted
                                    ? " A link that wraps round a short side also jumps half way "
                                      "along each long one."
                                    : ""));
    }
};

} // namespace

AllocatorPtr makeAnyCubes(const AllocatorContext& context) {
    return std::make_shared<AnyCubes>(context);
}

} // namespace toroscope
