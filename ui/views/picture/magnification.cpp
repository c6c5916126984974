#include "ui/views/picture/magnification.h"

#include <QApplication>
#include <QVariant>
#include <QWidget>

namespace toroscope {
namespace {

constexpr auto kExportRatioProperty = "export ratio";
constexpr auto kDraftsProperty = "drafts";
constexpr auto kLetteringProperty = "lettering scale";

} // namespace

double pixelRatioOf(const QWidget& widget) {
    const QVariant ratio = widget.window()->property(kExportRatioProperty);
    return ratio.isValid() ? ratio.toDouble() : widget.devicePixelRatioF();
}

bool isBeingExported(const QWidget& widget) {
    return widget.window()->property(kExportRatioProperty).isValid();
}

ExportRatio::ExportRatio(QWidget& window, double ratio) : m_window(window) {
    window.setProperty(kExportRatioProperty, ratio);
}

ExportRatio::~ExportRatio() {
    m_window.setProperty(kExportRatioProperty, {});
}

void drawOnlyDrafts(QWidget& window) {
    window.setProperty(kDraftsProperty, true);
}

bool drawsOnlyDrafts(const QWidget& widget) {
    return widget.window()->property(kDraftsProperty).toBool();
}

double letteringScale() {
    return std::max(qApp->property(kLetteringProperty).toDouble(), 1.0);
}

void setLetteringScale(double scale) {
    qApp->setProperty(kLetteringProperty, scale);
}

} // namespace toroscope
