#include "ui/features/lesson/prose_label.h"

#include "core/teaching/lesson/glossary.h"
#include "ui/features/lesson/lesson_player.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <QToolTip>

namespace toroscope {
namespace {

// Relative, so that it follows presenter mode.
constexpr auto kProseParagraph = R"(<p style="font-size: large; margin: 0 0 7px 0">)";

QString proseRunHtml(const ProseRun& run) {
    QString text = htmlText(run.text);
    if (run.isFigure)
        return (text.size() < 16 ? "<b style='white-space: nowrap'>" : "<b>") + text + "</b>";
    if (run.term != nullptr)
        return R"(<a style="text-decoration: none" href=")" + qText(run.term->term) + "\">" + text +
               "</a>";
    return text.replace('\n', QString("</p>") + kProseParagraph);
}

} // namespace

ProseLabel::ProseLabel(const QString& name, LessonPlayer* player) {
    setObjectName(name);
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    connect(this, &QLabel::linkActivated, player, &LessonPlayer::termWanted);
    connect(this, &QLabel::linkHovered, this, [this](const QString& term) {
        const GlossaryEntry* entry = findTerm(term.toStdString());
        QToolTip::showText(QCursor::pos(), entry != nullptr ? tipText(entry->meaning) : "", this);
    });
    recolourLinksOnLookChange(this);
}

void ProseLabel::say(const Prose& prose, const QString& heading) {
    QString html = kProseParagraph;
    if (!heading.isEmpty()) html += "<b>" + heading.toHtmlEscaped() + "</b> ";
    for (const ProseRun& run : prose)
        html += proseRunHtml(run);
    setText(html + "</p>");
    const bool hasLinks = html.contains("href=");
    setTextInteractionFlags(Qt::TextInteractionFlags(Qt::LinksAccessibleByMouse)
                                .setFlag(Qt::LinksAccessibleByKeyboard, hasLinks));
    setFocusPolicy(hasLinks ? Qt::TabFocus : Qt::NoFocus);
    setVisible(!prose.empty() || !heading.isEmpty());
}

void recolourLinksOnLookChange(QLabel* label) {
    onLookChange(label, [label] {
        const QString markup = label->text();
        label->clear();
        label->setText(markup);
    });
}

void tintPanel(QWidget& panel, const QColor& fill) {
    QPalette palette;
    palette.setColor(QPalette::Window, fill);
    for (const auto role : {QPalette::WindowText, QPalette::Text})
        palette.setColor(QPalette::Disabled, role, colours().mutedInk);
    panel.setPalette(palette);
    panel.setBackgroundRole(QPalette::Window);
    panel.setAutoFillBackground(true);
}

} // namespace toroscope
