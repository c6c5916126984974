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
class RecapPage;
class Workspace;

/// The text and the question of the step that is open, and after the last step the recap.
class LessonPane : public QWidget {
    Q_OBJECT

public:
    LessonPane(Workspace* workspace, LessonPlayer* player);

    /// The title of the lesson that the recap leads to; empty for none.
    void setNextLesson(const QString& title);
    /// Whether the scene on show has a movement that can be seen again.
    void setSceneMoves(bool moves);

signals:
    void nextLessonWanted();
    /// The student has closed the recap.
    void finished();
    void panelsWanted(bool wanted);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void fitWidthToFont();
    void tintVerdict();
    QLayout* makeHeading();
    QWidget* makePage();
    QLayout* makeFooter();
    void clearPage(const QString& place, const QString& title);
    void beginStep();
    void followOwedAnswer();
    void beginRecap();
    void showPage(const StepPage& page);
    void showVerdict(const LessonVerdict& verdict, const QString& given);
    QString shownAnswerText(const QString& given) const;
    void turnPage(bool forward);
    bool takesAsTyping(const QKeyEvent& key);

    Workspace* m_workspace;
    LessonPlayer* m_player;
    QLabel* m_place;
    QLabel* m_title;
    QScrollArea* m_scroll;
    ProseLabel* m_text;
    QWidget* m_card;
    ProseLabel* m_ask;
    ProseLabel* m_verdict;
    RecapPage* m_recap;
    QWidget* m_jobKey;
    StepPage m_page;
    int m_wrongTries = 0;
    QColor Colours::* m_verdictTint = &Colours::freeLink;
    QBoxLayout* m_answerSlot = nullptr;
    AnswerBox* m_answer = nullptr;
    QPushButton* m_check = nullptr;
    QPushButton* m_showAnswer = nullptr;
    QPushButton* m_again = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_next = nullptr;
    QPushButton* m_replay = nullptr;
    QPushButton* m_nextLesson = nullptr;
    QPushButton* m_close = nullptr;
    QWidget* m_panels = nullptr;
    QString m_nextTitle;
};

} // namespace toroscope
