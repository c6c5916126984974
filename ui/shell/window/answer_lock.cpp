#include "ui/shell/window/answer_lock.h"

#include "ui/features/lesson/lesson_menu.h"
#include "ui/features/netlab/network_lab.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/run_controls.h"
#include "ui/shell/window/window_parts.h"
#include "ui/widgets/action_group.h"

#include <algorithm>

namespace toroscope {

AnswerLock::AnswerLock(const WindowParts& parts, const Commands& commands, QObject* parent)
    : QObject(parent), m_parts(parts), m_telling(groupOf(commands.telling, this)),
      m_running(groupOf(commands.running, this)), m_changing(groupOf(commands.changing, this)) {
    const LessonPlayer* player = &parts.lessons->player();
    connect(player, &LessonPlayer::recordChanged, this, &AnswerLock::follow);
    connect(player, &LessonPlayer::left, this, &AnswerLock::follow);
    connect(parts.pages, &Pages::turned, this, &AnswerLock::follow);
}

void AnswerLock::follow() {
    const LessonPlayer& player = m_parts.lessons->player();
    const bool locked = player.owesAnswer();
    // A step that the student has gone back to must not open the scene of the question up.
    const LessonStep* asking = player.owesAnswerHere() ? &player.step() : nullptr;
    const bool isTask = asking != nullptr && asking->question->kind == QuestionKind::Do;
    const auto shows = [asking](const char* extra) {
        return asking != nullptr && std::ranges::count(asking->extras, extra) > 0;
    };
    if (locked) m_parts.present->setChecked(false);
    m_telling->setEnabled(!locked);
    m_running->setEnabled(!locked || isTask || shows("charts"));
    m_changing->setEnabled(!locked || isTask);
    m_parts.area->setOnlyForLooking(!m_changing->isEnabled());
    m_parts.controls->setSilent(locked);
    m_parts.pages->setTurnable(!locked);
    if (m_parts.lab != nullptr) m_parts.lab->setEnabled(!locked || shows("settings"));
}

} // namespace toroscope
