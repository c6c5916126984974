#include "core/workload/synthetic.h"

#include "core/base/input_error.h"
#include "core/workload/slice_mix.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace toroscope {
namespace {

/// Probabilities 0.4, 0.2, 0.2 and 0.2 on the ranges that end at N/8, N/4, N/2 and N (Lo et al.).
int drawDecreasingSize(Random& random, int machineSize) {
    const int halvings = std::min(3, random.between(0, 4));
    const int largest = std::max(1, machineSize >> halvings);
    const int smallest = halvings == 3 ? 1 : largest / 2 + 1;
    return random.between(smallest, largest);
}

/// Each doubling is rarer than the last, and three jobs in four ask for the power of two itself.
int drawRealisticSize(Random& random, int machineSize) {
    const int most = std::bit_width(static_cast<unsigned>(machineSize - 1));
    const int first = random.between(0, most);
    const int power = 1 << std::min(first, random.between(0, most));
    const int largest = std::min(power, machineSize);
    return random.chance(0.75) ? largest : random.between(power / 2 + 1, largest);
}

int drawJobSize(Random& random, const SyntheticRecipe& recipe) {
    if (recipe.size) return *recipe.size;
    switch (recipe.sizes) {
    case SizeMix::Tpu: return drawTpuSlice(random, recipe.machineSize).chips();
    case SizeMix::Uniform: return random.between(1, recipe.machineSize);
    case SizeMix::Decreasing: return drawDecreasingSize(random, recipe.machineSize);
    case SizeMix::Realistic: break;
    }
    return drawRealisticSize(random, recipe.machineSize);
}

} // namespace

const SliceShare& sliceOfJob(const SyntheticRecipe& recipe, std::size_t index) {
    return drawTpuSlice(Random(recipe.seed, "sizes").forItem(index), recipe.machineSize);
}

std::vector<LogRecord> synthesize(const SyntheticRecipe& recipe) {
    Random arrivals(recipe.seed, "arrivals");
    const Random sizes(recipe.seed, "sizes");
    Random runTimes(recipe.seed, "run-times");
    Random estimates(recipe.seed, "estimates");

    std::vector<LogRecord> records;
    records.reserve(recipe.jobs);
    double clock = 0;
    for (int index = 0; index < recipe.jobs; ++index) {
        if (clock > kMaxSeconds)
            throw InputError(fmt::format("the submissions would span over {:g} s", kMaxSeconds));
        double run = runTimes.exponential(recipe.meanRun);
        double estimate = run;
        if (!recipe.size && (recipe.sizes == SizeMix::Realistic || recipe.sizes == SizeMix::Tpu)) {
            // An exponential whose mean is itself exponential: the same mean, and a heavy tail.
            run = runTimes.exponential(run);
            estimate = run * (1 + 4 * estimates.uniform());
        }
        Random size = sizes.forItem(index);
        records.push_back({.name = std::to_string(index + 1),
                           .submit = fromSeconds(clock),
                           .run = fromSeconds(std::min(run, kMaxSeconds)),
                           .estimate = fromSeconds(std::min(estimate, kMaxSeconds)),
                           .processors = static_cast<double>(drawJobSize(size, recipe))});
        records.back().requested = records.back().estimate;
        clock += arrivals.exponential(recipe.meanGap);
    }
    return records;
}

} // namespace toroscope
