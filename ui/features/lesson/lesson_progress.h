#pragma once

#include "ui/features/lesson/lesson_record.h"

#include <QObject>
#include <QVariantMap>

namespace toroscope {

/// How far the user has come in each lesson.
class LessonProgress : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Reads what earlier runs of the program left, and from now on keeps it for later ones.
    void keepBetweenRuns();
    void note(const Lesson& lesson, const LessonRecord& record);
    void forget();

    bool isEmpty() const { return m_lessons.isEmpty(); }
    /// The pass to go on with. It is empty if the last one was finished.
    LessonRecord unfinishedPass(const Lesson& lesson) const;
    /// The index of the step at which that pass stopped.
    std::size_t stepToResume(const Lesson& lesson) const;
    /// Of the passes that were finished.
    std::optional<int> bestScore(const Lesson& lesson) const;
    /// "✓ 4 of 5", "step 2 of 6", or nothing.
    QString caption(const Lesson& lesson) const;

signals:
    void changed();

private:
    QVariantMap entryOf(const Lesson& lesson) const;

    QVariantMap m_lessons;
    bool m_isKept = false;
};

} // namespace toroscope
