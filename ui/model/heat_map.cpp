#include "ui/model/heat_map.h"

#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"

namespace toroscope {

HeatPtr weakSpotMap(const Machine& machine, std::vector<Impact::Level> levels) {
    HeatMap map{std::move(levels), "Losing a " + qText(anyPartWord(machine)) + " now"};
    for (int level = 0; level < kImpactLevels; ++level) {
        const QString text = qText(levelText(static_cast<Impact::Level>(level)));
        map.captions[level] = text.left(1).toUpper() + text.mid(1);
    }
    return std::make_shared<const HeatMap>(std::move(map));
}

} // namespace toroscope
