#pragma once

#include "ui/widgets/qt_classes.h"

#include <QPointer>
#include <QWidget>

namespace toroscope {

class Exhibit;

/// Swiss-T1's routing table, to follow, edit and check.
class RoutingPanel : public QWidget {
    Q_OBJECT

public:
    RoutingPanel();

    /// Null if none of the networks has a table.
    void showExhibit(Exhibit* exhibit);

signals:
    void exhibitWanted();

private:
    void follow(int from, int to);
    void edit(int from, int to);

    QTableWidget* m_table;
    QLabel* m_verdict;
    QPushButton* m_add;
    QPushButton* m_restore;
    QPointer<Exhibit> m_exhibit;
};

} // namespace toroscope
