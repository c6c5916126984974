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
                           QAction* glossary, QAction* close)
    : m_lessons(lessons), m_greeting(described(new QLabel, "welcome greeting", {})),
      m_start(pushButton("start lessons", {}, {}, [this] { m_lessons[m_next]->trigger(); })) {
    setObjectName("welcome strip");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto* row = rowLayout({m_greeting, FixedGap{10}, m_start, welcomeLessons(lessons, openFile)},
                          {.owner = this, .margins = QMargins(10, 5, 10, 5)});
    if (puzzle != nullptr) row->addWidget(welcomeButton(puzzle, "Be the allocator"));
    row->addWidget(welcomeButton(glossary, "Glossary"));
    row->addStretch(1);
    row->addWidget(welcomeButton(close, "Close"));
}

void WelcomeStrip::showStanding(const Standing& standing) {
    m_next = standing.next;
    m_greeting->setText(standing.begun
                            ? QString("<b>Welcome back.</b> You have finished %1 of %2 lessons.")
                                  .arg(standing.finished)
                                  .arg(m_lessons.size())
                            : "<b>Welcome.</b> Learn how jobs share a supercomputer.");
    m_start->setText(standing.begun && standing.finished < m_lessons.size()
                         ? QString("Go to lesson %1").arg(m_next + 1)
                         : "Start the first lesson");
    m_start->setToolTip(m_lessons[m_next]->toolTip());
}

} // namespace toroscope
