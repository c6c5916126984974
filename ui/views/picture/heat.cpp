#include "ui/views/picture/heat.h"

#include "ui/model/palette.h"

namespace toroscope {

QColor heatColour(Impact::Level level) {
    static_assert(std::tuple_size_v<decltype(Colours::heat)> == kImpactLevels);
    return {colours().heat[static_cast<int>(level)]};
}

QString heatCaption(Impact::Level level) {
    const QString text = QString::fromStdString(std::string(levelText(level)));
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace toroscope
