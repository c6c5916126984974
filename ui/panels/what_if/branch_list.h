#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Workspace;

/// The study's branches: which is shown (B) and which it is compared with (A).
class BranchList : public QWidget {
    Q_OBJECT

public:
    explicit BranchList(Workspace* workspace, QWidget* parent = nullptr);

private:
    enum Column { kName, kShown, kBeside };

    void fillNewMenu(QMenu* menu);
    void refresh();
    void choose(std::size_t branch, int column);
    void rename(std::size_t branch, const QString& name);

    Workspace* m_workspace;
    QTreeWidget* m_list;
    QPushButton* m_rename;
    QPushButton* m_delete;
};

} // namespace toroscope
