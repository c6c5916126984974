#include "ui/features/lesson/lesson_pane.h"

#include "ui/features/lesson/answer_box.h"
#include "ui/features/lesson/job_key.h"
#include "ui/features/lesson/lesson_player.h"
#include "ui/features/lesson/prose_label.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QEvent>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>

namespace toroscope {
namespace {

void tintPanel(QWidget& panel, const QColor& fill) {
    QPalette palette;
    palette.setColor(QPalette::Window, fill);
    for (const auto role : {QPalette::WindowText, QPalette::Text})
        palette.setColor(QPalette::Disabled, role, colours().mutedInk);
    panel.setPalette(palette);
    panel.setBackgroundRole(QPalette::Window);
    panel.setAutoFillBackground(true);
}

} // namespace

LessonPane::LessonPane(Workspace* workspace, LessonPlayer* player)
    : m_workspace(workspace), m_player(player), m_place(plainLabel("lesson place")),
      m_title(new QLabel), m_scroll(new QScrollArea), m_text(new ProseLabel("lesson text", player)),
      m_card(new QFrame), m_ask(new ProseLabel("lesson question", player)),
      m_verdict(new ProseLabel("lesson verdict", player)) {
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
    connect(player, &LessonPlayer::pageReady, this, &LessonPane::showPage);
    connect(player, &LessonPlayer::judged, this, &LessonPane::showVerdict);
    connect(player, &LessonPlayer::left, this, [this] { delete std::exchange(m_answer, nullptr); });
    connect(workspace, &Workspace::pageTurned, this, [this](Direction direction) {
        if (!m_player->lesson()) return;
        if (direction != Direction::Forward) {
            goBack();
        } else if (m_answer != nullptr && !m_player->isExplained()) {
            m_player->showAnswer();
        } else if (m_player->index() + 1 < m_player->lesson()->steps.size()) {
            goOn();
        }
    });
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
    grid->addWidget(pushButton("leave lesson", "Leave", "Close the lesson, and keep its scene open",
                               [this] { m_player->leave(); }),
                    0, 1);
    grid->addWidget(m_title, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

QWidget* LessonPane::makePage() {
    m_check = pushButton("check answer", "&Check", "Check your answer against the simulation",
                         [this] { m_answer->submit(); });
    m_showAnswer = pushButton("show answer", "&Show me", "Show the answer without giving one",
                              [this] { m_player->showAnswer(); });
    m_again = pushButton("step again", "Start again", "Put this step's scene back as it was",
                         [this] { m_player->goTo(m_player->index()); });

    followLook(this, [this] {
        tintPanel(*m_card, colours().floor);
        tintVerdict();
    });
    m_verdict->setMargin(8);
    m_answerSlot =
        columnLayout({m_ask, rowLayout({m_check, m_showAnswer, SpareRoom{}})}, {.owner = m_card});

    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    QWidget* key = m_aboutTheMachine.emplace_back(new JobKey(&m_workspace->run));
    columnLayout({m_text, m_card, m_verdict, SpareRoom{1}, key},
                 {.owner = page, .margins = kNoMargins});
    return page;
}

QLayout* LessonPane::makeFooter() {
    m_back = pushButton("previous step", "‹ Back", "The step before", [this] { goBack(); });
    m_next =
        pushButton("next step", "Next ›", "Go on, with or without answering", [this] { goOn(); });
    auto* panels = described(new QCheckBox("Panels"), "lesson panels", {},
                             "Show the settings, jobs, details and charts beside the lesson");
    panels->setFocusPolicy(Qt::TabFocus);
    connect(panels, &QCheckBox::toggled, this, &LessonPane::panelsWanted);
    m_aboutTheMachine << panels;
    return rowLayout({panels, SpareRoom{}, m_again, m_back, m_next});
}

void LessonPane::goOn() {
    if (m_player->index() + 1 < m_player->lesson()->steps.size()) {
        m_player->goTo(m_player->index() + 1);
    } else {
        emit finished();
    }
}

void LessonPane::goBack() {
    if (m_player->index() > 0) m_player->goTo(m_player->index() - 1);
}

void LessonPane::beginStep() {
    const Lesson& lesson = *m_player->lesson();
    const std::size_t number = m_player->index() + 1;
    m_place->setText(QString("%1 of %2 · ").arg(number).arg(lesson.steps.size()) +
                     qText(lesson.title));
    m_title->setText("<h2>" + htmlText(m_player->step().title) + "</h2>");
    m_back->setEnabled(number > 1);
    m_next->setText(number < lesson.steps.size() ? "Next ›" : "Finish");
    for (QWidget* part : m_aboutTheMachine)
        part->setVisible(m_player->step().scene.view.lab.empty());
    m_text->say({});
    m_verdict->say({});
    m_card->hide();
    m_scroll->verticalScrollBar()->setValue(0);
    delete std::exchange(m_answer, nullptr);
}

void LessonPane::showPage(const StepPage& page) {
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

void LessonPane::showVerdict(const LessonVerdict& verdict, const QString& given) {
    const QuestionKind kind = m_player->step().question->kind;
    QString heading = verdict.right ? "✓ Right." : "✗ Not so.";
    m_verdictTint = verdict.right ? &Colours::good : &Colours::otherRun;
    if (!verdict.understood || !given.isEmpty()) {
        const bool named = verdict.understood && kind != QuestionKind::Choice;
        heading = named ? "Answer: " + given + '.' : "";
        m_verdictTint = &Colours::freeLink;
    }
    tintVerdict();
    m_verdict->say(verdict.explanation, heading);
    if (!m_player->isExplained()) return;
    // A task's controls stay, to try other answers with.
    if (kind == QuestionKind::Do) return;
    setFocus();
    m_answer->setEnabled(false);
    m_check->hide();
    m_showAnswer->hide();
}

} // namespace toroscope
