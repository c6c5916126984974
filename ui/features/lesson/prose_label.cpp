#include "ui/features/lesson/prose_label.h"

#include "core/teaching/lesson/glossary.h"
#include "ui/features/lesson/lesson_player.h"
#include "ui/model/look_change.h"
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
    // Links take their colour as the text is read.
    onLookChange(this, [this] {
        const QString markup = text();
        clear();
        setText(markup);
    });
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
    setVisible(!prose.empty());
}

} // namespace toroscope
