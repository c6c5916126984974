#include "tests/ui/time_view_driver.h"

#include <QApplication>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QWheelEvent>

namespace toroscope::test {

void settle(TimeView& view) {
    if (!QTest::qWaitFor([&] { return view.isCurrent(); }, 60'000))
        throw std::runtime_error("the view never caught up");
    view.grab(); // paints it, which a window only just shown may not yet have been
}

void feed(TimeView& view, SnapshotPtr shown, SnapshotPtr other) {
    view.setSnapshots(std::move(shown), std::move(other));
    settle(view);
}

std::string hoverWords(QWidget& widget, QPoint point) {
    hoverAt(widget, point + QPoint(0, 1));
    hoverAt(widget, point);
    return QTextDocumentFragment::fromHtml(QToolTip::text())
        .toPlainText()
        .simplified()
        .toStdString();
}

QColor colourAt(QWidget& widget, QPoint point) {
    return widget.grab({point, QSize(1, 1)}).toImage().pixelColor(0, 0);
}

int pixelsOf(QWidget& widget, const QColor& colour) {
    const QImage image = widget.grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    return count;
}

void dragAcross(QWidget& widget, QPoint from, QPoint to) {
    QTest::mousePress(widget.windowHandle(), Qt::LeftButton, {}, from);
    hoverAt(widget, (from + to) / 2);
    hoverAt(widget, to);
    QTest::mouseRelease(widget.windowHandle(), Qt::LeftButton, {}, to);
}

void turnWheel(QWidget& widget, QPoint point, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(point, widget.mapToGlobal(point), {}, {0, 120 * notches}, Qt::NoButton,
                      modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &event);
}

} // namespace toroscope::test
