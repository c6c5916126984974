#include "ui/features/lesson/lesson_progress.h"

#include "ui/model/qt_text.h"

#include <QSettings>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kProgressGroup = "lessons";

/// A rewritten lesson, or one with other numbers, begins afresh.
QString progressName(const Lesson& lesson) {
    return QString("%1.%2.%3").arg(qText(lesson.id)).arg(lesson.edition).arg(lesson.variant);
}

/// In the order of LessonRecord::Result.
QStringList resultNames() {
    return {"unanswered", "wrong", "first-try", "later-try", "shown"};
}

} // namespace

void LessonProgress::keepBetweenRuns() {
    m_isKept = true;
    QSettings settings;
    settings.beginGroup(kProgressGroup);
    for (const QString& name : settings.childKeys())
        m_lessons[name] = settings.value(name);
    emit changed();
}

void LessonProgress::note(const Lesson& lesson, const LessonRecord& record) {
    QVariantMap entry;
    if (const auto best = bestScore(lesson); best || record.finished)
        entry["best"] = std::max(best.value_or(0), record.finished ? record.score(lesson) : 0);
    if (!record.finished) {
        QVariantMap results;
        for (const auto& [step, result] : record.results)
            results[qText(step)] = resultNames()[static_cast<int>(result)];
        entry["results"] = results;
        entry["step"] = qText(record.step);
    }
    m_lessons[progressName(lesson)] = entry;
    if (m_isKept) QSettings().setValue(QString(kProgressGroup) + '/' + progressName(lesson), entry);
    emit changed();
}

void LessonProgress::forget() {
    m_lessons.clear();
    if (m_isKept) QSettings().remove(kProgressGroup);
    emit changed();
}

QVariantMap LessonProgress::entryOf(const Lesson& lesson) const {
    return m_lessons.value(progressName(lesson)).toMap();
}

LessonRecord LessonProgress::unfinishedPass(const Lesson& lesson) const {
    const QVariantMap entry = entryOf(lesson);
    const QVariantMap results = entry["results"].toMap();
    LessonRecord record{.step = entry["step"].toString().toStdString()};
    for (const LessonStep& step : lesson.steps)
        if (const auto result = resultNames().indexOf(results[qText(step.id)].toString());
            result > 0)
            record.results[step.id] = static_cast<LessonRecord::Result>(result);
    return record;
}

std::size_t LessonProgress::stepToResume(const Lesson& lesson) const {
    const LessonStep* step = lesson.find(unfinishedPass(lesson).step);
    return step != nullptr ? static_cast<std::size_t>(step - lesson.steps.data()) : 0;
}

std::optional<int> LessonProgress::bestScore(const Lesson& lesson) const {
    const QVariant best = entryOf(lesson).value("best");
    return best.isValid() ? std::optional(best.toInt()) : std::nullopt;
}

QString LessonProgress::caption(const Lesson& lesson) const {
    if (const auto best = bestScore(lesson))
        return QString("✓ %1 of %2").arg(*best).arg(lesson.questions());
    if (entryOf(lesson).isEmpty()) return {};
    return QString("step %1 of %2").arg(stepToResume(lesson) + 1).arg(lesson.steps.size());
}

} // namespace toroscope
