#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace toroscope {

class Workspace;

/// Notices, the count of jobs left out, and the progress of long work with a way to cancel it.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Workspace* workspace, QWidget* parent = nullptr);

    QLabel& counts() const { return *m_counts; }

private:
    void count();
    void refresh();
    void cancel();

    Workspace* m_workspace;
    QLabel* m_counts;
    QLabel* m_work;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    bool m_keepsNotice = false; ///< it is about the change that is loading
};

} // namespace toroscope
