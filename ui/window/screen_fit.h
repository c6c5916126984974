#pragma once

#include <QObject>

namespace toroscope {

/// Shrinks a window, if need be, so that its screen has room for it and a title bar.
void shrinkToScreen(QWidget& window);

/// Layouts learn only by posted events that a part is hidden, and till then ask room for it.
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
