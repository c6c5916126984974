#include "ui/views/charts/plot_style.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/machine/names.h"

#include <QFontInfo>
#include <QMouseEvent>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QWidget>

#include <cmath>

namespace toroscope::plot {

QFont labelFont(const QWidget& widget) {
    QFont font = widget.font();
    font.setPixelSize(std::max(qRound(widget.fontInfo().pixelSize() * 0.88), 11));
    return font;
}

QFont emphasised(QFont font) {
    font.setBold(true);
    return font;
}

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least * (1 - 1e-9)) return factor * power;
    return 10 * power;
}

QString percentText(double share) {
    constexpr double kNoise = 1e-9;
    const int percent = qRound(share * 100);
    if (percent == 0 && share > kNoise) return QStringLiteral("<1%");
    if (percent == 100 && share < 1 - kNoise) return QStringLiteral(">99%");
    return QString::number(percent) + '%';
}

QString countText(std::int64_t count) {
    return QString::fromStdString(withCommas(count));
}

QString roughClockText(const RunSetup& setup, Time time, Time grain) {
    if (grain > std::chrono::seconds(20)) time = std::chrono::round<std::chrono::minutes>(time);
    return QString::fromStdString(clockText(setup, time));
}

QString shapeText(const Request& request) {
    return request.shape.empty() ? countText(request.units)
                                 : QString::fromStdString(dimsText(request.shape, "×"));
}

void showHoverText(QWidget& widget, const QMouseEvent& event, const QString& html) {
    if (widget.hasFocus() && !html.isEmpty())
        widget.setAccessibleDescription(QTextDocumentFragment::fromHtml(html).toPlainText());
    if (html.isEmpty()) {
        QToolTip::hideText();
    } else {
        QToolTip::showText(event.globalPosition().toPoint(),
                           "<div style='white-space:pre'>" + html + "</div>", &widget);
    }
}

} // namespace toroscope::plot
