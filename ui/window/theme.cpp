#include "ui/window/theme.h"

#include "ui/model/palette.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>

namespace toroscope {

void applyTheme() {
    QApplication::setStyle("Fusion");
    const QColor accent(0x1F, 0x66, 0xB5);
    QPalette palette(colours::kFloor, colours::kFloor);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours::kInk);
        palette.setColor(QPalette::Disabled, role, colours::kFreeLink);
    }
    palette.setColor(QPalette::Base, colours::kPaper);
    palette.setColor(QPalette::ToolTipBase, colours::kPaper);
    palette.setColor(QPalette::AlternateBase, colours::kBackground);
    palette.setColor(QPalette::PlaceholderText, colours::kMutedInk);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, colours::kPaper);
    palette.setColor(QPalette::Link, accent);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(QIcon(":/resources/toroscope.svg"));
}

} // namespace toroscope
