#pragma once

#include <QWidget>

namespace toroscope {

/// An outline over the control that has the focus, since many show it faintly or not at all.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget* window);

    /// Round as much of it as is in sight.
    void surround(const QWidget& control);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace toroscope
