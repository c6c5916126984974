#include "core/workload/slice_mix.h"

#include <algorithm>

namespace toroscope {

std::span<const SliceShare> tpuSliceMix() {
    static constexpr auto kMix = std::to_array<SliceShare>({
        {{1, 1, 1}, 2.1},    {{1, 1, 2}, 0.4},   {{1, 2, 2}, 6.7},         {{2, 2, 2}, 4.7},
        {{2, 2, 4}, 6.4},    {{2, 4, 4}, 8.9},   {{4, 4, 4}, 13.9},        {{4, 4, 8}, 16.0, true},
        {{4, 4, 8}, 1.5},    {{4, 4, 12}, 0.7},  {{4, 8, 8}, 9.2, true},   {{4, 8, 8}, 1.5},
        {{4, 4, 16}, 1.0},   {{4, 8, 12}, 0.1},  {{8, 8, 8}, 9.6},         {{4, 8, 16}, 1.7},
        {{4, 4, 32}, 0.6},   {{8, 8, 12}, 0.7},  {{8, 8, 16}, 1.8, true},  {{8, 8, 16}, 1.4},
        {{4, 16, 16}, 0.3},  {{4, 4, 64}, 0.1},  {{4, 8, 32}, 0.1},        {{8, 12, 16}, 0.1},
        {{4, 4, 96}, 0.1},   {{8, 8, 24}, 0.1},  {{8, 16, 16}, 1.4, true}, {{8, 16, 16}, 0.3},
        {{12, 16, 16}, 5.7}, {{4, 4, 192}, 0.4},
    });
    return kMix;
}

const SliceShare& drawTpuSlice(Random random, int mostChips) {
    const auto all = tpuSliceMix();
    const std::span mix(all.begin(),
                        std::ranges::upper_bound(all, mostChips, {}, &SliceShare::chips));
    double total = 0;
    for (const SliceShare& slice : mix)
        total += slice.percent;
    double left = random.uniform() * total;
    for (const SliceShare& slice : mix) {
        left -= slice.percent;
        if (left < 0) return slice;
    }
    return mix.back();
}

} // namespace toroscope
