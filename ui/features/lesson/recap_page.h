#pragma once

#include "core/teaching/lesson/prose.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class LessonPlayer;
class ProseLabel;

/// The end of a lesson: what it taught, its formulas and the student's score.
class RecapPage : public QWidget {
public:
    explicit RecapPage(LessonPlayer* player);

    void present(const Prose& recap);

private:
    LessonPlayer* m_player;
    ProseLabel* m_recap;
    QLabel* m_formulas;
    QLabel* m_score;
};

} // namespace toroscope
