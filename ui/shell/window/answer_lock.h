#pragma once

#include "ui/widgets/qt_classes.h"

#include <QList>
#include <QObject>

class QActionGroup;

namespace toroscope {

struct WindowParts;

/// Switches off whatever would show the answer, while a question of an assignment is open.
class AnswerLock : public QObject {
public:
    struct Commands {
        QList<QAction*> telling;  ///< always off
        QList<QAction*> running;  ///< they move the clock
        QList<QAction*> changing; ///< they change the run, unless they are among the first
    };

    AnswerLock(const WindowParts& parts, const Commands& commands, QObject* parent);

private:
    void follow();

    const WindowParts& m_parts;
    QActionGroup* m_telling;
    QActionGroup* m_running;
    QActionGroup* m_changing;
};

} // namespace toroscope
