#include "core/machine/pod/cube.h"

#include "core/base/number_ranges.h"
#include "core/base/text.h"
#include "core/machine/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope::pod {

std::string cubeName(int cube) {
    return fmt::format("c{}", cube);
}

std::string chipName(PartId chip) {
    return fmt::format("c{}/{}", cubeOf(chip), fmt::join(pointOf(chip), ","));
}

std::string hostName(int host) {
    return fmt::format("c{}/h{}", host / kHostsInCube, host % kHostsInCube);
}

std::string switchName(int ocs) {
    return fmt::format("ocs:{}:{}", axisName(axisOfSwitch(ocs)), fmt::join(spotOfSwitch(ocs), ","));
}

std::string faceName(const OpticalLink& link) {
    return fmt::format("c{}/{}{}", link.cube, link.plus ? '+' : '-',
                       axisName(axisOfSwitch(link.ocs)));
}

std::string linkName(const OpticalLink& link) {
    return fmt::format("{}:{}", faceName(link), fmt::join(spotOfSwitch(link.ocs), ","));
}

std::string cubesText(const std::vector<int>& cubes) {
    constexpr int kMostRanges = 6;
    auto end = cubes.begin();
    for (int ranges = 0; ranges < kMostRanges && end != cubes.end(); ++ranges)
        for (++end; end != cubes.end() && *end == end[-1] + 1;)
            ++end;
    const std::string ranges = nodeRanges({cubes.begin(), end});
    return fmt::format("cube{} c{}{}", cubes.size() == 1 ? "" : "s",
                       fmt::join(splitAtAny(ranges, " "), " c"),
                       end == cubes.end() ? "" : fmt::format(" and {} more", cubes.end() - end));
}

} // namespace toroscope::pod
