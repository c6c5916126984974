#include "ui/lesson/welcome_strip.h"

#include "ui/panels/controls.h"

#include <QAction>
#include <QGridLayout>

namespace toroscope {
namespace {

QPushButton* welcomeButton(QAction* action, const QString& text) {
    return pushButton("welcome " + action->objectName(), text, action->toolTip(),
                      [action] { action->trigger(); });
}

QLayout* welcomeLessons(const QList<QAction*>& lessons) {
    constexpr int kRows = 4;
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    for (int index = 0; QAction * action : lessons) {
        QPushButton* button = welcomeButton(action, action->text());
        button->setMinimumWidth(60);
        button->setCursor(Qt::PointingHandCursor);
        button->setStyleSheet(
            "QPushButton { border: none; padding: 2px 6px; text-align: left;"
            "  color: palette(link) }"
            "QPushButton:hover, QPushButton:focus { background: palette(window) }");
        QObject::connect(action, &QAction::changed, button,
                         [=] { button->setText(action->text()); });
        grid->addWidget(button, index % kRows, index / kRows);
        ++index;
    }
    return grid;
}

} // namespace

WelcomeStrip::WelcomeStrip(const QList<QAction*>& lessons, QAction* puzzle, QAction* openFile,
                           QAction* glossary, QAction* close) {
    setObjectName("welcome strip");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto* greeting = new QVBoxLayout;
    greeting->addWidget(new QLabel("<big><b>Welcome to Toroscope</b></big><br>"
                                   "Learn how jobs share a supercomputer."));
    QPushButton* first = welcomeButton(lessons.front(), "Start the first lesson");
    first->setObjectName("start lessons");
    greeting->addWidget(first);

    auto* others = new QGridLayout;
    others->setSpacing(3);
    if (puzzle != nullptr) others->addWidget(welcomeButton(puzzle, "Be the allocator"), 0, 0, 1, 2);
    others->addWidget(welcomeButton(openFile, "Open a lesson…"), 1, 0, 1, 2);
    others->addWidget(welcomeButton(glossary, "Glossary"), 2, 0);
    others->addWidget(welcomeButton(close, "Close"), 2, 1);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 10, 6);
    row->setSpacing(18);
    row->addLayout(greeting);
    row->addLayout(welcomeLessons(lessons), 1);
    row->addLayout(others);
}

} // namespace toroscope
