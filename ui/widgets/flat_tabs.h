#pragma once

#include "ui/model/look_change.h"
#include "ui/model/palette.h"

#include <QTabBar>
#include <QTabWidget>

namespace toroscope {

/// For the tab bar that `selector` names: plain words, the chosen one underlined.
inline QString flatTabStyle(const QString& selector, int padding) {
    return QString("%1::tab { padding: 5px %2px; border: none; color: %3;"
                   "  border-bottom: 2px solid transparent }"
                   "%1::tab:selected { color: %4; border-bottom-color: palette(highlight) }")
        .arg(selector, QString::number(padding), colours().mutedInk.name(), colours().ink.name());
}

inline void makeTabsFlat(QTabWidget& tabs, const QString& name, int padding) {
    tabs.setObjectName(name);
    tabs.setDocumentMode(true);
    // On the bar alone: below a style sheet, the pages would not follow the palette or the font.
    followLook(&tabs, [bar = tabs.tabBar(), padding] {
        bar->setStyleSheet(flatTabStyle("QTabBar", padding));
    });
}

} // namespace toroscope
