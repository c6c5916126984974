#include "ui/features/lesson/recap_page.h"

#include "ui/features/lesson/lesson_player.h"
#include "ui/features/lesson/prose_label.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/layouts.h"

#include <QLabel>

#include <array>

namespace toroscope {
namespace {

QLabel* recapLabel(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    return label;
}

QString formulasHtml(const Lesson& lesson) {
    QString html = "<b style='font-size: large'>Formulas</b>";
    for (const std::string& formula : lesson.formulas)
        html += "<p style='margin: 4px 0 0 0'>" + htmlText(formula) + "</p>";
    return html;
}

QString scoreHtml(const Lesson& lesson, const LessonRecord& record) {
    // In the order of LessonRecord::Result.
    constexpr std::array kResults{"not answered", "not correct", "", "correct after a hint",
                                  "answer was shown"};
    QString html = QString("<b style='font-size: large'>Your score: %1 of %2</b><br>"
                           "You get a point if your first answer is correct.")
                       .arg(record.score(lesson))
                       .arg(lesson.questions());
    for (int number = 0; const LessonStep& step : lesson.steps) {
        ++number;
        const LessonRecord::Result result = record.resultOf(step.id);
        if (step.question && result != LessonRecord::Result::FirstTry)
            html += QString("<br><a style='text-decoration: none' href='%1'>Step %1, %2</a>: %3")
                        .arg(QString::number(number), htmlText(step.title),
                             kResults[static_cast<int>(result)]);
    }
    return html;
}

} // namespace

RecapPage::RecapPage(LessonPlayer* player)
    : m_player(player), m_recap(new ProseLabel("lesson recap", player)),
      m_formulas(recapLabel("lesson formulas")), m_score(recapLabel("lesson score")) {
    m_formulas->setMargin(8);
    followLook(this, [this] { tintPanel(*m_formulas, colours().floor); });
    m_score->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    m_score->setFocusPolicy(Qt::TabFocus);
    recolourLinksOnLookChange(m_score);
    connect(m_score, &QLabel::linkActivated, player,
            [player](const QString& number) { player->goTo(number.toUInt() - 1); });
    columnLayout({m_recap, m_formulas, m_score}, {.owner = this, .margins = kNoMargins});
}

void RecapPage::present(const Prose& recap) {
    const Lesson& lesson = *m_player->lesson();
    m_recap->say(recap);
    m_formulas->setText(formulasHtml(lesson));
    m_formulas->setVisible(!lesson.formulas.empty());
    m_score->setText(scoreHtml(lesson, m_player->record()));
    m_score->setVisible(lesson.questions() > 0);
    show();
}

} // namespace toroscope
