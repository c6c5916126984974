#include "tests/support/lesson_answers.h"

#include "core/machine/names.h"
#include "core/teaching/lesson/judge.h"
#include "core/teaching/lesson/scene_reader.h"

#include <algorithm>

namespace toroscope::test {
namespace {

std::vector<std::string> answersToTry(const LessonStep& step) {
    if (step.question->kind == QuestionKind::Number) return {"9999"};
    if (step.question->kind == QuestionKind::Choice) return {"1", "2"};
    const Snapshot shown = SceneReader(step.scene).shown();
    std::vector<std::string> answers;
    if (step.question->kind == QuestionKind::Click) {
        for (const PartId part : shown.machine().allParts().ids())
            answers.push_back(shown.machine().partName(part));
        return answers;
    }
    const std::string& allowed = step.question->may.front();
    if (allowed == "fail-link")
        return {"fail-link " + shown.machine().partName(shown.machine().allParts().ids().back())};
    if (allowed == "kill-job") {
        for (const RunningJob& running : shown.running)
            answers.push_back("kill-job " + shown.workload()[running.job].name);
        return answers;
    }
    for (const SettingChoice& choice : settingNamed(allowed).choices)
        if (choice.name != step.scene.scenario().text(allowed))
            answers.push_back(allowed + " = " + std::string(choice.name));
    answers.push_back(allowed + " = 5");
    return answers;
}

} // namespace

std::string wrongAnswerTo(const LessonStep& step) {
    for (const std::string& answer : answersToTry(step))
        if (const LessonVerdict verdict = judgeAnswer(step, answer);
            verdict.understood && !verdict.right)
            return answer;
    throw std::runtime_error("step " + step.id + " has no wrong answer");
}

} // namespace toroscope::test
