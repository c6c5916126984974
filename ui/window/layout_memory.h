#pragma once

#include <QMap>
#include <QObject>

class QMenu;
class QWidget;

namespace toroscope {

/// Keeps the window's size and its named splitters from one start to the next.
class LayoutMemory : public QObject {
    Q_OBJECT

public:
    /// Takes the window as it is now for the default, which a command in `menu` restores.
    LayoutMemory(QWidget* window, QMenu* menu);

    /// Restores the last layout, and stores this one when the window closes.
    void recall();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Splits = QMap<QString, QVariant>;

    Splits splits() const;
    void applySplits(const Splits& wanted);

    QWidget* m_window;
};

} // namespace toroscope
