#include "ui/window/theme.h"

#include "ui/model/palette.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>

namespace toroscope {

void applyTheme() {
    QApplication::setStyle("Fusion");
    const QColor accent(0x1F, 0x66, 0xB5);
    QPalette palette(colours().floor, colours().floor);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours().ink);
        palette.setColor(QPalette::Disabled, role, colours().freeLink);
    }
    palette.setColor(QPalette::Base, colours().paper);
    palette.setColor(QPalette::ToolTipBase, colours().paper);
    palette.setColor(QPalette::AlternateBase, colours().background);
    palette.setColor(QPalette::PlaceholderText, colours().mutedInk);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, colours().paper);
    palette.setColor(QPalette::Link, accent);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(QIcon(":/resources/toroscope.svg"));
}

} // namespace toroscope
