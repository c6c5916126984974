#pragma once

#include <QLabel>
#include <QTimer>

namespace toroscope {

class Workspace;

/// The workspace's notices. It lies over the foot of its parent for a while, and so takes no height
/// from the machine.
class NoticeLine : public QLabel {
    Q_OBJECT

public:
    NoticeLine(Workspace* workspace, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QTimer m_life;
    bool m_outlivesChange = false; ///< it is about the change that is loading
};

} // namespace toroscope
