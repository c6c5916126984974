#pragma once

#include <QWidget>

class QAction;

namespace toroscope {

/// The way in for a newcomer. It lies above the machine, which goes on playing.
class WelcomeStrip : public QWidget {
public:
    /// Each of its buttons triggers one of the actions; `puzzle` may be null.
    WelcomeStrip(const QList<QAction*>& lessons, QAction* puzzle, QAction* openFile,
                 QAction* glossary, QAction* close);
};

} // namespace toroscope
