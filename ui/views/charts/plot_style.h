#pragma once

#include "core/engine/run_setup.h"
#include "ui/model/palette.h"

#include <QFont>
#include <QString>

class QMouseEvent;
class QWidget;

// The look and the wording that the views over time share.

namespace toroscope::plot {

/// A little smaller than the widget's own.
QFont labelFont(const QWidget& widget);
QFont emphasised(QFont font);

/// 1, 2 or 5 times a power of ten, for the ticks of an axis.
double roundStep(double least);

/// "83%". A share that is neither none nor all never reads as either.
QString percentText(double share);
QString countText(std::int64_t count);
/// The clock, no finer than suits a picture in which a pixel lasts `grain`.
QString roughClockText(const RunSetup& setup, Time time, Time grain);
/// "4×4×2", or the number of units where jobs have no shape.
QString shapeText(const Request& request);

/// Shows the rich text beside the pointer at once, or hides what is there when it is empty.
void showHoverText(QWidget& widget, const QMouseEvent& event, const QString& html);

} // namespace toroscope::plot
