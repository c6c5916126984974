#pragma once

#include <QMap>
#include <QObject>
#include <QSize>
#include <QVariant>

#include <map>
#include <set>

class QMenu;
class QSplitter;

namespace toroscope {

class MainWindow;
class SharingSplitter;
struct WindowParts;

/// Keeps the window's size and its named splitters from one start to the next.
class LayoutMemory : public QObject {
    Q_OBJECT

public:
    /// Takes the window as it is now for the default, and a workspace as it is when first shown. A
    /// command in `menu` restores that.
    LayoutMemory(MainWindow* window, const WindowParts& parts, QMenu* menu);

    /// Restores the last layout, and stores this one when the window closes.
    void recall();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void adoptNewSplitters();
    QList<int> startingSizes(const QSplitter& splitter) const;
    void reset();
    void store();

    MainWindow* m_window;
    const WindowParts& m_parts;
    QSize m_usualSize;
    std::map<QSplitter*, QByteArray, std::less<>> m_usualStates;
    std::set<SharingSplitter*> m_sharing; ///< which have no usual sizes, but a rule
    QVariantMap m_recalledStates;         ///< by name, also of workspaces that are not made yet
    QByteArray m_geometry;                ///< when it last did not fill the screen
};

} // namespace toroscope
