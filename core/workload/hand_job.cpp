#include "core/workload/hand_job.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/workload/shapes.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

Dims HandJob::sides() const {
    if (!positions) return shape.value_or(Dims{});
    return {(*positions)[0].size(), (*positions)[1].size(), (*positions)[2].size()};
}

void HandJob::check() const {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(origin, fmt::format("job {} {}", inQuotes(id), cause));
    };
    Dims box = sides();
    if (box.empty() && !size) refuse(R"(needs a size, such as 6, or a shape, such as "3x2x1")");
    if (size && *size < 1) refuse("needs a size of at least 1");
    if (size && !box.empty() && *size > volumeOf(box))
        refuse(fmt::format("has size {}, which is more than {} holds", *size, dimsText(box)));
    if (const int units = size.value_or(volumeOf(box)); hosts > units)
        refuse(fmt::format("has size {}, which is too little for {} hosts", units, hosts));
    if (shape && positions) {
        Dims stated = *shape;
        std::erase(stated, 1);
        std::erase(box, 1);
        if (!std::ranges::is_permutation(stated, box))
            refuse(fmt::format("has shape {}, but its positions make {}", dimsText(*shape),
                               dimsText(sides())));
    }
}

} // namespace toroscope
