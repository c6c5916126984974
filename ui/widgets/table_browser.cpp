#include "ui/widgets/table_browser.h"

#include <QScrollBar>
#include <QTextBrowser>

namespace toroscope {

QTextBrowser* tableBrowser() {
    auto* browser = new QTextBrowser;
    browser->setWordWrapMode(QTextOption::WordWrap);
    // Never "as needed": a table can come out a pixel too wide, and over that pixel the two bars
    // would call each other up without end.
    browser->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const QScrollBar* bar = browser->horizontalScrollBar();
    QObject::connect(
        bar, &QScrollBar::rangeChanged, browser,
        [browser, bar] {
            const bool cut = bar->maximum() > browser->document()->documentMargin();
            browser->setHorizontalScrollBarPolicy(cut ? Qt::ScrollBarAlwaysOn
                                                      : Qt::ScrollBarAlwaysOff);
        },
        Qt::QueuedConnection);
    return browser;
}

void showText(QTextBrowser* pane, const QString& markup) {
    const int place = pane->verticalScrollBar()->value();
    pane->setHtml(markup);
    pane->verticalScrollBar()->setValue(place);
}

} // namespace toroscope
