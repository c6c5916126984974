#include "ui/widgets/screen_fit.h"

#include <QCoreApplication>
#include <QDialog>
#include <QLayout>
#include <QScreen>
#include <QScrollArea>

#include <algorithm>

namespace toroscope {

void shrinkToScreen(QWidget& window) {
    // The real frame is not known until the window is on the screen.
    constexpr QSize kFrame(8, 40);
    const QRect room = window.screen()->availableGeometry();
    const QSize size = window.size().boundedTo(room.size() - kFrame);
    if (size == window.size()) return;
    window.resize(size);
    const QSize slack = room.size() - kFrame - size;
    window.move(room.topLeft() + QPoint(slack.width(), slack.height()) / 2);
}

void refreshLeastSizes(QWidget& window) {
    // A copy, since laying out may add children.
    QObjectList children = window.children();
    std::ranges::reverse(children);
    for (QObject* child : children) {
        auto* each = qobject_cast<QWidget*>(child);
        if (each == nullptr) continue;
        refreshLeastSizes(*each); // first, since a parent depends on its children
        QCoreApplication::sendPostedEvents(each, QEvent::LayoutRequest);
        if (QLayout* layout = each->layout()) layout->activate();
    }
}

QWidget* scrollingIfCramped(QWidget* page) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(page);
    area->setFocusProxy(page);
    return area;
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
