#include "ui/views/look/theme.h"

#include "ui/model/look_change.h"
#include "ui/views/picture/magnification.h"
#include "ui/widgets/screen_fit.h"

#include <QApplication>
#include <QComboBox>
#include <QIcon>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>

namespace toroscope {
namespace {

constexpr auto kUsualFontProperty = "usual font";
constexpr auto kDarkDesktopProperty = "dark desktop";
constexpr auto kPresentingProperty = "presenting";

/// Fusion outlines a control in a darker shade of the window's colour, which is lost on a dark
/// window or a projector. So it is told of another window colour.
class OutliningStyle : public QProxyStyle {
public:
    OutliningStyle() : QProxyStyle("Fusion") {}

    // Qt's own icons for OK and Cancel look like nothing else in the window.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons) return 0;
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const bool isTick = element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton;
        if (presentLook() == Look::Light || !(isTick || element == PE_FrameLineEdit))
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        QStyleOptionButton outlined;
        if (button != nullptr) outlined = *button;
        static_cast<QStyleOption&>(outlined) = *option;
        const bool strong = isTick && option->state.testFlag(State_Enabled);
        outlined.palette.setColor(QPalette::Window,
                                  (strong ? colours().freeLink : colours().rule).lighter(140));
        QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
    }
};

QPalette paletteOfLook() {
    const Colours& all = colours();
    const bool isDark = presentLook() == Look::Dark;
    QPalette palette(isDark ? mixed(all.floor, all.rule, 0.3) : all.floor, all.floor);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, all.ink);
        palette.setColor(QPalette::Disabled, role, all.freeLink);
    }
    palette.setColor(QPalette::Base, all.paper);
    palette.setColor(QPalette::ToolTipBase, all.paper);
    palette.setColor(QPalette::AlternateBase, all.background);
    palette.setColor(QPalette::Midlight, all.rule);
    palette.setColor(kMutedRole, all.mutedInk);
    palette.setColor(kFailureRole, all.failure);
    palette.setColor(QPalette::Highlight, all.accent);
    palette.setColor(QPalette::HighlightedText, all.paper);
    palette.setColor(QPalette::Link, all.accent);
    palette.setColor(QPalette::LinkVisited, all.accent);
    return palette;
}

double typeScale() {
    if (const QVariant scale = qApp->property(kPresentingProperty); scale.isValid())
        return scale.toDouble();
    // As large as leaves room for every panel at 1366×768.
    return presentLook() == Look::Projector ? 1.15 : 1;
}

void restyle() {
    // A style sheet holds on to the palette and the font that it met first.
    std::vector<std::pair<QWidget*, QString>> sheets;
    for (QWidget* widget : QApplication::allWidgets())
        if (!widget->styleSheet().isEmpty()) sheets.emplace_back(widget, widget->styleSheet());
    for (const auto& [widget, sheet] : sheets)
        widget->setStyleSheet({});
    // A tab bar's sheet also marks its parent, which Qt would then pass over.
    for (QWidget* widget : QApplication::allWidgets())
        widget->setAttribute(Qt::WA_StyleSheet, false);

    auto font = qApp->property(kUsualFontProperty).value<QFont>();
    if (typeScale() != 1) font.setPointSizeF(QFontInfo(font).pointSizeF() * typeScale());
    if (typeScale() != letteringScale()) QApplication::setFont(font);
    setLetteringScale(typeScale());
    QApplication::setPalette(paletteOfLook());
    QToolTip::setPalette(paletteOfLook());
    // Windows are told of both by posted events.
    for (const auto type : {QEvent::ApplicationFontChange, QEvent::ApplicationPaletteChange})
        QApplication::sendPostedEvents(nullptr, type);

    for (const auto& [widget, sheet] : sheets)
        widget->setStyleSheet(sheet);
    announceLookChange();
    for (QWidget* widget : QApplication::allWidgets()) {
        // Through a change of font alone, a combo box keeps its least size.
        QEvent styleChange(QEvent::StyleChange);
        if (qobject_cast<QComboBox*>(widget) != nullptr)
            QApplication::sendEvent(widget, &styleChange);
        widget->update();
    }
    for (QWidget* window : QApplication::topLevelWidgets())
        refreshLeastSizes(*window);
}

} // namespace

void applyTheme() {
    const QPalette desktop = QApplication::palette();
    qApp->setProperty(kDarkDesktopProperty, desktop.color(QPalette::Window).lightness() <
                                                desktop.color(QPalette::WindowText).lightness());
    qApp->setProperty(kUsualFontProperty, QApplication::font());
    QApplication::setStyle(new OutliningStyle);
    QApplication::setWindowIcon(QIcon(":/resources/toroscope.svg"));
    restyle();
}

Look desktopLook() {
    return qApp->property(kDarkDesktopProperty).toBool() ? Look::Dark : Look::Light;
}

void setLook(Look look) {
    if (look == presentLook()) return;
    useColoursOf(look);
    restyle();
}

void setPresentingType(std::optional<double> scale) {
    qApp->setProperty(kPresentingProperty, scale ? QVariant(*scale) : QVariant());
    if (typeScale() != letteringScale()) restyle();
}

} // namespace toroscope
