#pragma once

#include "ui/widgets/qt_classes.h"

#include <QPoint>
#include <QString>

#include <functional>

namespace toroscope {

/// Offers to copy or save what `view` shows, large enough for a slide. `place` is in the view.
/// `settle` is called once the view has that size, before it is painted. `key` is rich text,
/// to be written below.
void popUpPictureMenu(QWidget& view, QPoint place, const std::function<void()>& settle = {},
                      const QString& key = {});

/// Makes that the view's context menu.
void offerPictureMenu(QWidget& view);

} // namespace toroscope
