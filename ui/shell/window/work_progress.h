#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Workspace;

/// The progress of long work, with a way to cancel it. It takes no room while there is none.
class WorkProgress : public QWidget {
    Q_OBJECT

public:
    explicit WorkProgress(Workspace* workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void cancel();

    Workspace* m_workspace;
    QLabel* m_work;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
};

} // namespace toroscope
