#include "ui/picture/heat.h"

#include <array>

namespace toroscope {

QColor heatColour(Impact::Level level) {
    constexpr std::array<QRgb, kImpactLevels> kRamp{0xDDE2EA, 0x8FCDF2, 0x3596D2,
                                                    0xF2AE2E, 0x8329A3, 0x24103F};
    return {kRamp[static_cast<int>(level)]};
}

QString heatCaption(Impact::Level level) {
    const QString text = QString::fromStdString(std::string(levelText(level)));
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace toroscope
