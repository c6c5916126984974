#include "ui/views/picture/heat.h"

#include "ui/model/palette.h"

namespace toroscope {

QColor heatColour(Impact::Level level) {
    static_assert(std::tuple_size_v<decltype(Colours::heat)> == kImpactLevels);
    return {colours().heat[static_cast<int>(level)]};
}

} // namespace toroscope
