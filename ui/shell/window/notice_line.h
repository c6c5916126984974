#pragma once

#include <QLabel>
#include <QTimer>

class QMenuBar;

namespace toroscope {

class Workspace;

/// The workspace's notices. One lies for a while over the empty middle of the menu bar, or over the
/// foot of the window if it is too long, and so takes no height from the machine.
class NoticeLine : public QLabel {
    Q_OBJECT

public:
    NoticeLine(Workspace* workspace, QMenuBar* bar);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QMenuBar* m_bar;
    QTimer m_life;
    bool m_outlivesChange = false; ///< it is about the change that is loading
};

} // namespace toroscope
