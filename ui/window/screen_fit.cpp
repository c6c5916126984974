#include "ui/window/screen_fit.h"

#include <QCoreApplication>
#include <QDialog>
#include <QScreen>

namespace toroscope {

void shrinkToScreen(QWidget& window) {
    // The real frame is not known until the window is on the screen.
    constexpr QSize kFrame(8, 40);
    window.resize(window.size().boundedTo(window.screen()->availableSize() - kFrame));
}

DialogFitter::DialogFitter(QObject* parent) : QObject(parent) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool DialogFitter::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Show && !event->spontaneous())
        if (auto* dialog = qobject_cast<QDialog*>(watched)) shrinkToScreen(*dialog);
    return false;
}

} // namespace toroscope
