#include "ui/picture/heat.h"

#include <array>

namespace toroscope {

QColor heatColour(Impact::Level level) {
    constexpr std::array<QRgb, kImpactLevels> kRamp{0xDDE2EA, 0xF5D547, 0xEE9A2B,
                                                    0xC277CE, 0x7040C0, 0x21104A};
    return {kRamp[static_cast<int>(level)]};
}

QString heatCaption(Impact::Level level) {
    const QString text = QString::fromStdString(std::string(levelText(level)));
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace toroscope
