#pragma once

#include "tests/support/played_run.h"
#include "tests/ui/staging.h"
#include "ui/views/charts/time_view.h"

namespace toroscope::test {

/// Runs the event loop until the view has caught up and been painted.
void settle(TimeView& view);
void feed(TimeView& view, SnapshotPtr shown, SnapshotPtr other = nullptr);

/// What hovering there shows, as plain text with single spaces.
std::string hoverWords(QWidget& widget, QPoint point);
QColor colourAt(QWidget& widget, QPoint point);
int pixelsOf(QWidget& widget, const QColor& colour);
void dragAcross(QWidget& widget, QPoint from, QPoint to);
void turnWheel(QWidget& widget, QPoint point, int notches, Qt::KeyboardModifiers modifiers = {});

/// The seconds of each time that the view has asked for since this was made.
struct AskedSeconds : std::vector<double> {
    template <typename View>
    explicit AskedSeconds(View& view) {
        QObject::connect(&view, &View::timeClicked,
                         [this](Time time) { push_back(toSeconds(time)); });
    }
};

} // namespace toroscope::test
