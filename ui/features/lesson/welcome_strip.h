#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// The way in for a newcomer. It lies above the machine, which goes on playing.
class WelcomeStrip : public QWidget {
public:
    struct Standing {
        bool begun = false;
        int finished = 0; ///< how many lessons
        int next = 0;     ///< the index of the one to take now
    };

    /// Each of its buttons triggers one of the actions; `puzzle` may be null.
    WelcomeStrip(const QList<QAction*>& lessons, QAction* puzzle, QAction* openFile,
                 QAction* glossary, QAction* close);

    void showStanding(const Standing& standing);

private:
    QList<QAction*> m_lessons;
    QLabel* m_greeting;
    QPushButton* m_start;
    int m_next = 0;
};

} // namespace toroscope
