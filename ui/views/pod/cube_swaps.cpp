#include "ui/views/pod/cube_swaps.h"

#include "core/machine/pod/pod_machine.h"

#include <algorithm>

namespace toroscope {
namespace {

void addSwapsOfStop(const Snapshot& snapshot, const Step& stop, std::vector<CubeSwap>& swaps) {
    const RunningJob* job = snapshot.find(stop.job);
    if (!job || job->placement->box[0] == 0 || job->placement->unitCount < pod::kChipsInCube ||
        job->placement->unitCount != stop.placement->unitCount)
        return;
    std::vector<int> broken;
    for (const PartId part : stop.parts->ids()) {
        if (!snapshot.down.contains(part)) continue;
        const auto link = podOf(snapshot.machine())->linkOf(part);
        broken.push_back(link ? link->cube : pod::cubeOf(part));
    }
    if (broken.empty()) return;
    const std::vector<int> before = pod::Slice::of(*stop.placement).cubes;
    const std::vector<int> after = pod::Slice::of(*job->placement).cubes;
    const auto isBroken = [&](int cube) { return std::ranges::count(broken, cube) > 0; };
    const bool kept = std::ranges::equal(
        before, after, [&](int old, int now) { return old == now || isBroken(old); });
    for (std::size_t index = 0; index < before.size(); ++index)
        if (isBroken(before[index]) && before[index] != after[index])
            swaps.push_back({stop.job, before[index], after[index], kept});
}

} // namespace

std::vector<CubeSwap> cubeSwapsAt(const Snapshot& snapshot) {
    // Steps are searched at every frame, so only this far back.
    constexpr std::size_t kMostSteps = 20'000;
    std::vector<CubeSwap> swaps;
    if (snapshot.down.empty()) return swaps;
    const StepLog& steps = snapshot.history.steps();
    const std::size_t known = std::min(snapshot.step, steps.size());
    PartSet unexplained = snapshot.down;
    std::optional<Time> firstFailure;
    std::vector<JobId> seen;
    for (std::size_t back = 1; back <= std::min(known, kMostSteps); ++back) {
        const Step& step = steps[known - back];
        if (firstFailure && step.time < *firstFailure) break;
        if (!step.parts) continue;
        if (step.kind == StepKind::Fail) {
            unexplained.remove(*step.parts);
            if (unexplained.empty()) firstFailure = step.time;
        } else if (step.kind == StepKind::Stop && step.placement &&
                   std::ranges::count(seen, step.job) == 0) {
            seen.push_back(step.job);
            addSwapsOfStop(snapshot, step, swaps);
        }
    }
    return swaps;
}

} // namespace toroscope
