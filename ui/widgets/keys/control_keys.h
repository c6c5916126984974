#pragma once

#include "ui/widgets/qt_classes.h"

// What Qt's own controls lack for use without a mouse.

namespace toroscope {

/// Lets Tab reach it, and leave it.
void suitToTab(QWidget& control);
/// Whether a control that the keys have led to has a use for this one, ahead of any shortcut.
bool controlWantsKey(const QWidget& control, const QKeyEvent& key);
/// Opens a context menu, a tooltip or a choice of sort order. False for any other key.
bool actOnControl(QWidget& control, const QKeyEvent& key);

} // namespace toroscope
