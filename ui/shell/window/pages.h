#pragma once

#include "ui/widgets/qt_classes.h"

#include <QStackedWidget>

#include <functional>
#include <vector>

class QTabBar;

namespace toroscope {

/// The window's workspaces, one on show at a time, and the switch between them in the menu bar.
class Pages : public QStackedWidget {
    Q_OBJECT

public:
    enum class Page { Machine, NetworkLab, Experiments };

    Pages(QMenuBar* bar, QMenu* menu);

    /// In the order of Page. A page is made when it is first wanted, which keeps start-up quick.
    void add(const QString& title, const QString& tip, std::function<QWidget*()> make);
    Page page() const;
    /// Returns it.
    QWidget* turnTo(Page page);
    /// Whether the user can.
    void setTurnable(bool turnable);

signals:
    void turned(toroscope::Pages::Page page);

private:
    struct Entry {
        std::function<QWidget*()> make;
        QAction* action;
        QWidget* widget = nullptr;
    };

    QMenu* m_menu;
    QTabBar* m_tabs;
    std::vector<Entry> m_entries;
};

} // namespace toroscope
