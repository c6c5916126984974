#pragma once

#include "core/teaching/lesson/judge.h"
#include "ui/model/palette.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

class QScrollArea;

namespace toroscope {

class AnswerBox;
class LessonPlayer;
class ProseLabel;
class Workspace;

/// The text and the question of the step that is open.
class LessonPane : public QWidget {
    Q_OBJECT

public:
    LessonPane(Workspace* workspace, LessonPlayer* player);

signals:
    /// The student has gone on from the last step.
    void finished();
    void panelsWanted(bool wanted);

private:
    void fitWidthToFont();
    void tintVerdict();
    QLayout* makeHeading();
    QWidget* makePage();
    QLayout* makeFooter();
    void beginStep();
    void showPage(const StepPage& page);
    void showVerdict(const LessonVerdict& verdict, const QString& given);
    void goOn();
    void goBack();

    Workspace* m_workspace;
    LessonPlayer* m_player;
    QLabel* m_place;
    QLabel* m_title;
    QScrollArea* m_scroll;
    ProseLabel* m_text;
    QWidget* m_card;
    ProseLabel* m_ask;
    ProseLabel* m_verdict;
    QColor Colours::* m_verdictTint = &Colours::freeLink;
    QBoxLayout* m_answerSlot = nullptr;
    AnswerBox* m_answer = nullptr;
    QPushButton* m_check = nullptr;
    QPushButton* m_showAnswer = nullptr;
    QPushButton* m_again = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_next = nullptr;
    QList<QWidget*> m_aboutTheMachine; ///< hidden in the network lab
};

} // namespace toroscope
