#include "ui/features/lesson/glossary_dialog.h"

#include "core/teaching/lesson/glossary.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>
#include <QTextBrowser>

namespace toroscope {
namespace {

/// The terms that match come before those whose meaning does.
QString glossaryHtml(const QString& sought) {
    std::array<QString, 3> ranks;
    for (const GlossaryEntry& entry : glossary()) {
        const QString term = qText(entry.term);
        const QString html = "<p><b>" + term + "</b><br>" + htmlText(entry.meaning) + "</p>";
        if (term.compare(sought, Qt::CaseInsensitive) == 0) {
            ranks[0] += html;
        } else if (term.contains(sought, Qt::CaseInsensitive)) {
            ranks[1] += html;
        } else if (qText(entry.meaning).contains(sought, Qt::CaseInsensitive)) {
            ranks[2] += html;
        }
    }
    const QString all = ranks[0] + ranks[1] + ranks[2];
    return all.isEmpty() ? "The glossary does not have that word." : all;
}

} // namespace

GlossaryDialog::GlossaryDialog(QWidget* window) : QDialog(window), m_search(new QLineEdit) {
    setObjectName("glossary dialog");
    setWindowTitle("Glossary");
    described(m_search, "glossary search", "Find a term");
    m_search->setPlaceholderText("Find a term");
    m_search->setClearButtonEnabled(true);
    auto* text = described(new QTextBrowser, "glossary text", "Terms and their meanings");
    text->setHtml(glossaryHtml({}));
    connect(m_search, &QLineEdit::textChanged, text,
            [text](const QString& sought) { text->setHtml(glossaryHtml(sought.trimmed())); });
    columnLayout({m_search, text}, {.owner = this});
    resize(440, 480);
}

void GlossaryDialog::showTerm(const QString& term) {
    m_search->setText(term);
    show();
    raise();
}

} // namespace toroscope
