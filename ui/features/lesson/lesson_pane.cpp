#include "ui/features/lesson/lesson_pane.h"

#include "ui/features/lesson/answer_box.h"
#include "ui/features/lesson/job_key.h"
#include "ui/features/lesson/lesson_player.h"
#include "ui/features/lesson/prose_label.h"
#include "ui/features/lesson/recap_page.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QApplication>
#include <QCheckBox>
#include <QKeyEvent>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>

namespace toroscope {

LessonPane::LessonPane(Workspace* workspace, LessonPlayer* player)
    : m_workspace(workspace), m_player(player), m_place(plainLabel("lesson place")),
      m_title(new QLabel), m_scroll(new QScrollArea), m_text(new ProseLabel("lesson text", player)),
      m_card(new QFrame), m_ask(new ProseLabel("lesson question", player)),
      m_verdict(new ProseLabel("lesson verdict", player)), m_recap(new RecapPage(player)),
      m_jobKey(new JobKey(&workspace->run)) {
    setObjectName("lesson pane");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    followLook(this, [this] { fitWidthToFont(); });
    m_scroll->setWidget(makePage());
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setBackgroundRole(QPalette::Base);
    m_scroll->setFocusPolicy(Qt::TabFocus);
    m_scroll->setAccessibleName("Lesson");
    // An explanation that does not fit is what the student wants to read next.
    connect(
        m_scroll->verticalScrollBar(), &QScrollBar::rangeChanged, this,
        [this] {
            if (!m_verdict->isHidden()) m_scroll->ensureWidgetVisible(m_verdict, 0, 4);
        },
        Qt::QueuedConnection);

    columnLayout({makeHeading(), {m_scroll, 1}, makeFooter()},
                 {.owner = this, .margins = QMargins(14, 8, 12, 10)});

    connect(player, &LessonPlayer::stepBegun, this, &LessonPane::beginStep);
    connect(player, &LessonPlayer::recordChanged, this, &LessonPane::followOwedAnswer);
    connect(player, &LessonPlayer::pageReady, this, &LessonPane::showPage);
    connect(player, &LessonPlayer::judged, this, &LessonPane::showVerdict);
    connect(player, &LessonPlayer::recapBegun, this, &LessonPane::beginRecap);
    connect(player, &LessonPlayer::recapReady, m_recap, &RecapPage::present);
    connect(player, &LessonPlayer::left, this, [this] { delete std::exchange(m_answer, nullptr); });
    connect(workspace, &Workspace::pageTurned, this,
            [this](Direction direction) { turnPage(direction == Direction::Forward); });
}

void LessonPane::turnPage(bool forward) {
    if (!m_player->lesson()) return;
    if (!forward) {
        m_player->goBack();
    } else if (m_answer != nullptr && m_player->isQuestionOpen()) {
        m_player->showAnswer();
    } else {
        m_player->goOn();
    }
}

void LessonPane::showEvent(QShowEvent* /*event*/) {
    window()->installEventFilter(this);
}

// A key that no control wants comes up to the window, just before it is tried as a shortcut.
bool LessonPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !isVisible() ||
        !takesAsTyping(*static_cast<QKeyEvent*>(event)))
        return false;
    event->accept();
    return true;
}

bool LessonPane::takesAsTyping(const QKeyEvent& key) {
    if (key.text().isEmpty() || !key.text().front().isPrint() ||
        key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    if (hasFocus()) return true;
    if (m_answer == nullptr) return false;
    // A student who has turned the picture expects a digit to go into the answer all the same.
    if (m_answer->focusProxy() != nullptr && m_answer->isEnabled() && key.text().front().isDigit())
        m_answer->setFocus();
    return m_answer->isAncestorOf(QApplication::focusWidget());
}

void LessonPane::fitWidthToFont() {
    constexpr int kWidthInLines = 27;
    constexpr int kLeastWidthInLines = 23;
    const int line = fontMetrics().height();
    setFixedWidth(std::clamp(screen()->availableSize().width() / 3, kLeastWidthInLines * line,
                             kWidthInLines * line));
}

QLayout* LessonPane::makeHeading() {
    m_place->setForegroundRole(QPalette::PlaceholderText);
    m_title->setObjectName("lesson step title");
    m_title->setTextFormat(Qt::RichText);
    m_title->setWordWrap(true);
    auto* grid = new QGridLayout;
    grid->addWidget(m_place, 0, 0);
    grid->addWidget(pushButton("leave lesson", "Leave",
                               "Close the lesson. You can come back to this step later",
                               [this] { m_player->leave(); }),
                    0, 1);
    grid->addWidget(m_title, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

QWidget* LessonPane::makePage() {
    m_check = pushButton("check answer", "&Check", "Find out if your answer is correct",
                         [this] { m_answer->submit(); });
    m_showAnswer = pushButton("show answer", "&Show me",
                              "Show the answer. You then get no point for this question",
                              [this] { m_player->showAnswer(); });
    m_again =
        pushButton("step again", "Start again", "Undo your changes, and start this step again",
                   [this] { m_player->goTo(m_player->index()); });
    m_replay =
        pushButton("replay step", "&Play it again", "Watch the movement in the picture again",
                   [this] { m_player->reopenScene(); });

    followLook(this, [this] {
        tintPanel(*m_card, colours().floor);
        tintVerdict();
    });
    m_verdict->setMargin(8);
    m_answerSlot =
        columnLayout({m_ask, rowLayout({m_check, m_showAnswer, SpareRoom{}})}, {.owner = m_card});

    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    columnLayout(
        {m_text, m_card, m_verdict, m_recap, {m_replay, 0, Qt::AlignLeft}, SpareRoom{1}, m_jobKey},
        {.owner = page, .margins = kNoMargins});
    return page;
}

QLayout* LessonPane::makeFooter() {
    m_back =
        pushButton("previous step", "‹ Back", "Go back one step", [this] { m_player->goBack(); });
    m_next = pushButton("next step", "Next ›", {}, [this] { m_player->goOn(); });
    m_close = pushButton("close lesson", "Close", "Close the lesson, and go back to the welcome",
                         [this] { emit finished(); });
    m_nextLesson =
        pushButton("next lesson", "Next lesson ›", {}, [this] { emit nextLessonWanted(); });
    auto* panels = described(new QCheckBox("Panels"), "lesson panels", {},
                             "Show the settings, jobs, details and charts beside the lesson");
    panels->setFocusPolicy(Qt::TabFocus);
    connect(panels, &QCheckBox::toggled, this, &LessonPane::panelsWanted);
    m_panels = panels;
    return rowLayout({panels, SpareRoom{}, m_again, m_back, m_next, m_close, m_nextLesson});
}

void LessonPane::setNextLesson(const QString& title) {
    m_nextTitle = title;
    m_nextLesson->setToolTip(tipText(title.toStdString()));
}

// Opening a task's scene again would undo the student's work.
void LessonPane::setSceneMoves(bool moves) {
    const auto& question = m_player->step().question;
    const bool atTask = question && question->kind == QuestionKind::Do;
    m_replay->setVisible(moves && !atTask && !m_player->isAtRecap());
}

void LessonPane::clearPage(const QString& place, const QString& title) {
    m_place->setText(place + " · " + qText(m_player->lesson()->title));
    m_title->setText("<h2>" + title.toHtmlEscaped() + "</h2>");
    const bool atRecap = m_player->isAtRecap();
    const bool onMachine = m_player->step().scene.view.lab.empty();
    // What goes must go first, or the pane would grow to hold both.
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_card, m_recap, m_replay, m_close, m_nextLesson})
        part->hide();
    m_again->setVisible(!atRecap);
    m_next->setVisible(!atRecap);
    m_panels->setVisible(onMachine);
    m_jobKey->setVisible(onMachine && !atRecap);
    m_back->setEnabled(atRecap || m_player->index() > 0);
    m_text->say({});
    m_verdict->say({});
    m_scroll->verticalScrollBar()->setValue(0);
    delete std::exchange(m_answer, nullptr);
}

void LessonPane::beginStep() {
    const LessonStep& step = m_player->step();
    const std::size_t number = m_player->index() + 1;
    const std::size_t steps = m_player->lesson()->steps.size();
    clearPage(QString("%1 of %2").arg(number).arg(steps), qText(step.title));
    m_next->setText(number < steps ? "Next ›" : "Finish");
    m_wrongTries = 0;
    if (step.question && step.question->kind == QuestionKind::Number) {
        setFocus(); // until there is a box to type in
    } else if (hasFocus()) {
        clearFocus();
    }
}

void LessonPane::followOwedAnswer() {
    const bool owed = m_player->owesAnswerHere();
    m_next->setEnabled(!owed);
    m_next->setToolTip(owed ? "In an assignment, first answer the question, or press Show me"
                            : "Go to the next step. In practice, you do not have to answer first");
    m_panels->setEnabled(!m_player->owesAnswer());
}

void LessonPane::beginRecap() {
    const bool byKeys = m_next->hasFocus();
    clearPage("Summary", "What you have learned");
    m_close->show();
    m_nextLesson->setVisible(!m_nextTitle.isEmpty());
    if (byKeys) (m_nextTitle.isEmpty() ? m_close : m_nextLesson)->setFocus();
}

void LessonPane::showPage(const StepPage& page) {
    m_page = page;
    m_text->say(page.text);
    if (!m_player->step().question) return;
    m_ask->say(page.ask);
    m_answer = new AnswerBox(m_workspace, m_player, page);
    m_answerSlot->insertWidget(1, m_answer);
    m_check->show();
    m_showAnswer->show();
    m_card->show();
    if (m_answer->focusProxy() != nullptr) m_answer->setFocus();
}

void LessonPane::tintVerdict() {
    tintPanel(*m_verdict, mixed(colours().paper, colours().*m_verdictTint, 0.16));
}

QString LessonPane::shownAnswerText(const QString& given) const {
    QString answer = given + (m_page.unit == "min" ? " " : "") + qText(m_page.unit);
    if (m_player->step().question->kind == QuestionKind::Choice)
        answer = qText(plainText(m_page.choices.at(given.toUInt() - 1)));
    return "Answer: " + answer + (answer.endsWith('.') ? "" : ".");
}

void LessonPane::showVerdict(const LessonVerdict& verdict, const QString& given) {
    QString heading;
    m_verdictTint = &Colours::freeLink;
    if (!given.isEmpty()) {
        heading = shownAnswerText(given);
    } else if (verdict.right) {
        heading = "✓ Correct.";
        m_verdictTint = &Colours::good;
    } else if (verdict.understood) {
        heading = ++m_wrongTries == 1 ? "✗ Not correct. Try again."
                                      : "✗ Not correct. Try again, or press Show me.";
        m_verdictTint = &Colours::otherRun;
    }
    tintVerdict();
    m_verdict->say(verdict.right ? verdict.explanation : verdict.hint, heading);
    // A task's controls stay, to try other answers with.
    if (!verdict.right || m_player->step().question->kind == QuestionKind::Do) return;
    // What is typed from here on must not reach the machine's shortcuts.
    if (given.isEmpty() || isAncestorOf(QApplication::focusWidget())) setFocus();
    m_answer->setEnabled(false);
    m_check->hide();
    m_showAnswer->hide();
}

} // namespace toroscope
