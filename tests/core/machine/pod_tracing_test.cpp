#include "core/engine/pod/switch_settings.h"
#include "core/engine/simulation.h"
#include "tests/support/pods.h"
#include "tests/support/random_runs.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace toroscope::test::pod_tracing {

using pod::Point;

/// The cables as they lie, and the switches as they are set. It knows nothing of slices.
class LightTracer {
public:
    explicit LightTracer(std::span<const RunningJob> running) {
        std::set<std::pair<int, int>> minusPorts;
        for (int ocs = 0; ocs < pod::kSwitches; ++ocs) {
            for (const pod::Circuit& circuit : pod::circuitsOf(ocs, running)) {
                EXPECT_TRUE(m_joins.emplace(std::pair(ocs, circuit.plusCube), circuit).second);
                EXPECT_TRUE(minusPorts.emplace(ocs, circuit.minusCube).second);
            }
        }
    }

    std::size_t circuitCount() const { return m_joins.size(); }

    /// One hop the + way; −1 where the light goes nowhere.
    PartId next(PartId chip, int axis) const {
        Point at = pod::pointOf(chip);
        if (++at[axis] < 4) return pod::chipAt(chip / 64, at);
        at[axis] = 0;
        const int ocs = 16 * axis + at[axis == 0 ? 1 : 0] + 4 * at[axis == 2 ? 1 : 2];
        const auto join = m_joins.find({ocs, chip / 64});
        if (join == m_joins.end()) return -1;
        const PartId far = pod::chipAt(join->second.minusCube, at);
        EXPECT_TRUE(join->second.plusLink().chip() == chip &&
                    join->second.minusLink().chip() == far);
        return far;
    }

private:
    std::map<std::pair<int, int>, pod::Circuit> m_joins;
};

Point neighbourByDefinition(Point at, int axis, const Dims& sides, Topology topology) {
    const int k = std::ranges::min(sides);
    if (++at[axis] < sides[axis]) return at;
    at[axis] = 0;
    if (topology == Topology::Twisted && sides[axis] == k)
        for (int other = 0; other < 3; ++other)
            if (sides[other] == 2 * k) at[other] = (at[other] + k) % (2 * k);
    return at;
}

void expectExactly(const Request& request, const Placement& placement, const LightTracer& tracer) {
    const Dims sides = placement.sides();
    ASSERT_TRUE(std::ranges::is_permutation(sides, request.shape));
    const auto indexOf = [&](const Point& at) {
        return at[0] + sides[0] * (at[1] + sides[1] * at[2]);
    };
    const auto pointAt = [&](int index) {
        return Point{index % sides[0], index / sides[0] % sides[1], index / sides[0] / sides[1]};
    };
    std::vector<PartId> chips{placement.ranks().front()};
    for (int index = 1; index < request.units; ++index) {
        Point from = pointAt(index);
        const int axis = from[0] > 0 ? 0 : from[1] > 0 ? 1 : 2;
        --from[axis];
        chips.push_back(tracer.next(chips[indexOf(from)], axis));
        ASSERT_GE(chips.back(), 0);
    }
    const pod::Slice slice = pod::Slice::of(placement);
    for (int index = 0; index < request.units; ++index) {
        const Point at = pointAt(index);
        ASSERT_EQ(slice.coordinatesOf(chips[index]), at);
        for (int axis = 0; axis < 3; ++axis) {
            if (request.topology == Topology::Mesh && at[axis] + 1 == sides[axis]) continue;
            ASSERT_EQ(tracer.next(chips[index], axis),
                      chips[indexOf(neighbourByDefinition(at, axis, sides, request.topology))]);
        }
    }
    std::ranges::sort(chips);
    EXPECT_EQ(chips, placement.units());
}

TEST(PodTracing, TheSwitchSettingsMakeExactlyEachJobsTorusUnderStorms) {
    std::map<Topology, int> seen;
    for (int seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RunBuilder run = stormyRun(seed, 20, podWith(seed % 2 == 0 ? 8 : 12));
        if (seed % 3 == 0) run.allocator = "fixed";
        if (seed % 4 == 1) addRearranging(run, seed);
        Simulation state(run.setup());
        while (const auto step = state.step()) {
            if (step->kind != StepKind::Start) continue;
            std::vector<RunningJob> running;
            std::size_t cubes = 0;
            for (const auto& [key, job] : state.occupancy().byEstimatedEnd()) {
                running.push_back(job);
                cubes += job.placement->unitCount / 64;
            }
            const LightTracer tracer(running);
            ASSERT_EQ(tracer.circuitCount(), 48 * cubes);
            for (const RunningJob& job : running)
                expectExactly(run.workload.requestOf(job.job), *job.placement, tracer);
            ++seen[step->placement->topology];
        }
    }
    for (const Topology topology : {Topology::Mesh, Topology::Torus, Topology::Twisted})
        EXPECT_GT(seen[topology], 15);
}

struct TracedFigures {
    int diameter = 0;
    double meanDistance = 0;
    double busiestLink = 0;
};

/// For all-to-all traffic, split evenly over all shortest paths.
TracedFigures figuresOf(const std::vector<int>& cubes, const Sides& sides, Topology topology) {
    const PodMachine machine(podKind(), static_cast<int>(cubes.size()), false);
    const RunningJob job{.placement =
                             std::make_shared<Placement>(machine.torusOn(cubes, sides, topology))};
    const LightTracer tracer({&job, 1});
    const int count = machine.unitCount();
    std::vector<std::array<PartId, 6>> neighbours(count);
    for (PartId chip = 0; chip < count; ++chip) {
        for (int axis = 0; axis < 3; ++axis) {
            neighbours[chip][axis] = tracer.next(chip, axis);
            neighbours[tracer.next(chip, axis)][3 + axis] = chip;
        }
    }
    TracedFigures figures;
    std::vector<double> loads(6 * neighbours.size());
    for (PartId source = 0; source < count; ++source) {
        std::vector<int> hops(count, -1);
        std::vector<double> paths(count);
        std::vector<PartId> order{source};
        hops[source] = 0;
        paths[source] = 1;
        for (std::size_t next = 0; next < order.size(); ++next) {
            const PartId from = order[next];
            for (const PartId to : neighbours[from]) {
                if (hops[to] < 0) {
                    hops[to] = hops[from] + 1;
                    order.push_back(to);
                }
                if (hops[to] == hops[from] + 1) paths[to] += paths[from];
            }
        }
        std::vector<double> through(count, 1);
        std::ranges::reverse(order);
        for (const PartId from : order) {
            figures.diameter = std::max(figures.diameter, hops[from]);
            figures.meanDistance += hops[from] / (count * (count - 1.0));
            for (int way = 0; way < 6; ++way) {
                const PartId to = neighbours[from][way];
                if (hops[to] != hops[from] + 1) continue;
                const double share = through[to] * paths[from] / paths[to];
                loads[6 * from + way] += share;
                through[from] += share;
            }
        }
    }
    figures.busiestLink = std::ranges::max(loads);
    return figures;
}

TEST(PodTracing, TwistsShortenPathsAndSpreadTheLoad) {
    const auto expect = [](const TracedFigures& traced, const TracedFigures& known) {
        EXPECT_EQ(traced.diameter, known.diameter);
        EXPECT_NEAR(traced.meanDistance, known.meanDistance, 0.0005);
        EXPECT_NEAR(traced.busiestLink, known.busiestLink, 0.005);
    };
    expect(figuresOf({1, 0}, {4, 4, 8}, Topology::Torus), {8, 4.031, 128});
    expect(figuresOf({1, 0}, {4, 4, 8}, Topology::Twisted), {6, 3.465, 73.33});
    expect(figuresOf({2, 0, 3, 1}, {4, 8, 8}, Topology::Torus), {10, 5.020, 256});
    expect(figuresOf({2, 0, 3, 1}, {4, 8, 8}, Topology::Twisted), {6, 4.329, 184});
}

TEST(PodTracing, LargerTwistsNeedOnlySwitchSettingsToo) {
    const MachinePtr machine = podWith(32);
    for (const Sides& sides : {Sides{8, 8, 16}, Sides{8, 16, 16}}) {
        const Request request = pod::sliceRequest(sides, Topology::Twisted);
        const RunningJob job{.placement = std::make_shared<Placement>(
                                 makeAllocator("any-cubes", {machine})
                                     ->propose({machine->allParts(), request}, nullptr)
                                     .value())};
        expectExactly(request, *job.placement, LightTracer({&job, 1}));
    }
}

} // namespace toroscope::test::pod_tracing
