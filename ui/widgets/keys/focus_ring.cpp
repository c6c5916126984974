#include "ui/widgets/keys/focus_ring.h"

#include "ui/model/palette.h"

#include <QPainter>

namespace toroscope {

FocusRing::FocusRing(QWidget* window) : QWidget(window) {
    setObjectName("focus ring");
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void FocusRing::surround(const QWidget& control) {
    constexpr int kThickness = 2;
    QRect box = parentWidget()->rect();
    for (const QWidget* each = &control; !each->isWindow(); each = each->parentWidget())
        box &= QRect(each->mapTo(parentWidget(), QPoint()), each->size());
    setGeometry(box);
    // Hollow, so that a moving picture inside is not painted through it.
    setMask(QRegion(rect()) - rect().adjusted(kThickness, kThickness, -kThickness, -kThickness));
    raise();
    show();
}

void FocusRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), colours().accent);
}

} // namespace toroscope
