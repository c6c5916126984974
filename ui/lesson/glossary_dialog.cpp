#include "ui/lesson/glossary_dialog.h"

#include "core/lesson/glossary.h"
#include "ui/model/qt_text.h"

#include <QBoxLayout>
#include <QDialog>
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
    return all.isEmpty() ? "No term mentions that." : all;
}

QDialog* makeGlossary(QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("glossary dialog");
    dialog->setWindowTitle("Glossary");
    auto* search = new QLineEdit;
    search->setObjectName("glossary search");
    search->setAccessibleName("Find a term");
    search->setPlaceholderText("Find a term");
    search->setClearButtonEnabled(true);
    auto* text = new QTextBrowser;
    text->setObjectName("glossary text");
    text->setAccessibleName("Terms and their meanings");
    text->setHtml(glossaryHtml({}));
    QObject::connect(search, &QLineEdit::textChanged, text, [text](const QString& sought) {
        text->setHtml(glossaryHtml(sought.trimmed()));
    });
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(search);
    layout->addWidget(text);
    dialog->resize(440, 480);
    return dialog;
}

} // namespace

void showGlossary(QWidget* window, const QString& term) {
    auto* dialog = window->findChild<QDialog*>("glossary dialog");
    if (dialog == nullptr) dialog = makeGlossary(window);
    dialog->findChild<QLineEdit*>()->setText(term);
    dialog->show();
    dialog->raise();
}

} // namespace toroscope
