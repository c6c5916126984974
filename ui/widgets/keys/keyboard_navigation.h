#pragma once

#include "ui/widgets/qt_classes.h"

#include <QObject>
#include <QPointer>

namespace toroscope {

/// Makes a window, its menus and its dialogs fit for the keyboard. From Tab or F6 until the next
/// click the keys *lead*: the focus is ringed, and its control has Space and the arrows.
class KeyboardNavigation : public QObject {
public:
    explicit KeyboardNavigation(QWidget* window);
    ~KeyboardNavigation() override;

    bool keysLead() const { return m_keysLead; }
    /// Where the window's focus is, or last was; null at first.
    QWidget* place() const;
    /// Null does nothing.
    void moveFocusTo(QWidget* control, bool forward);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isOurs(const QWidget* widget) const;
    bool takeKey(QWidget& control, QKeyEvent& key);
    void setKeysLead(bool lead);
    void placeRing();

    QWidget* m_window;
    QPointer<QWidget> m_lastFocus;
    QPointer<QWidget> m_ring;
    bool m_keysLead = false;
    bool m_typedLast = false;
};

} // namespace toroscope
