#include "core/base/phrases.h"
#include "core/policy/allocate/pod/allocators.h"
#include "core/policy/allocate/pod/pod_allocator.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

/// Cuts a fixed torus of cubes into equal boxes, from its origin.
class CubeTiling {
public:
    /// Both are in chips. The tile is turned the way that gives the most.
    CubeTiling(const Sides& torus, Sides tile) : m_torus(inCubes(torus)), m_tile(inCubes(tile)) {
        tile = m_tile;
        while (std::ranges::next_permutation(tile).found)
            if (countOf(tile) > count()) m_tile = tile;
    }

    int count() const { return countOf(m_tile); }
    Sides sidesInChips() const {
        return {m_tile[0] * pod::kCubeSide, m_tile[1] * pod::kCubeSide, m_tile[2] * pod::kCubeSide};
    }
    int cubesInTile() const { return m_tile[0] * m_tile[1] * m_tile[2]; }

    /// Tiles, and the positions in one, are both numbered x fastest.
    int cubeAt(int tile, int position) const {
        int cube = 0;
        for (int axis = 0, stride = 1; axis < kAxes; stride *= m_torus[axis++]) {
            const int along = m_torus[axis] / m_tile[axis];
            cube += stride * (tile % along * m_tile[axis] + position % m_tile[axis]);
            tile /= along;
            position /= m_tile[axis];
        }
        return cube;
    }

private:
    static Sides inCubes(const Sides& sides) { return pod::Slice{sides}.sidesInCubes(); }
    int countOf(const Sides& tile) const {
        return (m_torus[0] / tile[0]) * (m_torus[1] / tile[1]) * (m_torus[2] / tile[2]);
    }

    Sides m_torus;
    Sides m_tile;
};

class FixedTiles final : public PodAllocator {
public:
    explicit FixedTiles(const AllocatorContext& context)
        : PodAllocator(context), m_torus(pod::boxesOfCubes(machine().cubeCount()).front()) {}

private:
    std::optional<int> firstWholeTile(const PartSet& available, const CubeTiling& tiling) const {
        for (int tile = 0, tiles = tiling.count(); tile < tiles; ++tile) {
            int position = 0;
            while (position < tiling.cubesInTile() &&
                   machine().isWholeIn(available, tiling.cubeAt(tile, position)))
                ++position;
            if (position == tiling.cubesInTile()) return tile;
        }
        return std::nullopt;
    }

    bool fitsTorus(const PartSet& available, const Request& request) const override {
        return firstWholeTile(available, {m_torus, sidesOf(request)}).has_value();
    }

    std::optional<Placement> placeTorus(const Question& question,
                                        AllocationWalk* walk) const override {
        static constexpr std::array<std::string_view, 3> kCode{
            "count the whole free cubes; if too few: wait",
            "cut the fixed torus into tiles of the job's shape",
            "take the first tile whose cubes are all whole and free; if none: wait",
        };
        const CubeTiling tiling(m_torus, sidesOf(question.request));
        if (walk != nullptr) {
            if (!beginWithWholeCubes(question, kCode, *walk)) return std::nullopt;
            walk->say(1,
                      fmt::format("With no switches, the cubes stand in a fixed torus of {} chips, "
                                  "which has {} of this shape.",
                                  sidesText(m_torus), counted(tiling.count(), "aligned tile")));
        }
        const auto tile = firstWholeTile(question.available, tiling);
        if (!tile) {
            if (walk != nullptr)
                walk->step(2, "Enough whole cubes are free, but they make no aligned tile of the "
                              "fixed torus.");
            return std::nullopt;
        }
        std::vector<int> cubes(tiling.cubesInTile());
        for (int position = 0; position < std::ssize(cubes); ++position)
            cubes[position] = tiling.cubeAt(*tile, position);
        if (walk != nullptr) {
            takeCubes(cubes, *walk);
            walk->say(2, fmt::format("The first tile that is whole and free is {}.",
                                     pod::cubesText(cubes)));
        }
        return machine().torusOn(cubes, tiling.sidesInChips(), question.request.topology);
    }

    Sides m_torus; ///< in chips
};

} // namespace

AllocatorPtr makeFixedTiles(const AllocatorContext& context) {
    return std::make_shared<FixedTiles>(context);
}

} // namespace toroscope
