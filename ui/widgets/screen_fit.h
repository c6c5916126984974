#pragma once

#include <QObject>

namespace toroscope {

/// Shrinks a window, if need be, so that its screen has room for it and a title bar.
void shrinkToScreen(QWidget& window);

/// Layouts learn of a change only by posted events, and hidden ones not until they are shown.
void refreshLeastSizes(QWidget& window);

/// Holds a page, and scrolls it only where a window is too small for it.
QWidget* scrollingIfCramped(QWidget* page);

/// While one lives, every dialog is shrunk so as it opens.
class DialogFitter : public QObject {
public:
    explicit DialogFitter(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace toroscope
