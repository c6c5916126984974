#include "ui/features/lesson/welcome_strip.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QAction>
#include <QMenu>

namespace toroscope {
namespace {

QPushButton* welcomeButton(QAction* action, const QString& text) {
    return pushButton("welcome " + action->objectName(), text, action->toolTip(),
                      [action] { action->trigger(); });
}

QPushButton* welcomeLessons(const QList<QAction*>& lessons, QAction* openFile) {
    auto* button = described(new QPushButton("All lessons"), "welcome lessons", {});
    button->setFocusPolicy(Qt::TabFocus);
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    menu->addActions(lessons);
    menu->addSeparator();
    menu->addAction(openFile);
    button->setMenu(menu);
    return button;
}

} // namespace

WelcomeStrip::WelcomeStrip(const QList<QAction*>& lessons, QAction* puzzle, QAction* openFile,
                           QAction* glossary, QAction* close) {
    setObjectName("welcome strip");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto* greeting = new QLabel("<b>Welcome.</b> Learn how jobs share a supercomputer.");
    QPushButton* first = welcomeButton(lessons.front(), "Start the first lesson");
    first->setObjectName("start lessons");

    auto* row = rowLayout({greeting, FixedGap{10}, first, welcomeLessons(lessons, openFile)},
                          {.owner = this, .margins = QMargins(10, 5, 10, 5)});
    if (puzzle != nullptr) row->addWidget(welcomeButton(puzzle, "Be the allocator"));
    row->addWidget(welcomeButton(glossary, "Glossary"));
    row->addStretch(1);
    row->addWidget(welcomeButton(close, "Close"));
}

} // namespace toroscope
