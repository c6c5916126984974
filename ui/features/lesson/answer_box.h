#pragma once

#include "core/teaching/lesson/judge.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class LessonPlayer;
class Workspace;

/// The controls with which the player's present question is answered.
class AnswerBox : public QWidget {
public:
    AnswerBox(Workspace* workspace, LessonPlayer* player, const StepPage& page);

    void submit() const { m_submit(); }

private:
    void addNumber(const std::string& unit);
    void addChoices(const std::vector<Prose>& choices);
    void addSelection();
    void addSettings();
    QWidget* controlFor(const Setting& setting);

    Workspace* m_workspace;
    LessonPlayer* m_player;
    QBoxLayout* m_layout;
    QList<QLineEdit*> m_entries; ///< of settings
    std::function<void()> m_submit;
};

} // namespace toroscope
