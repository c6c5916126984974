#pragma once

#include "core/teaching/lesson/prose.h"

#include <QList>
#include <QString>

namespace toroscope {

struct Album;

/// A field of a Moodle question, with the pictures that it names.
struct MoodleText {
    QString html;
    QList<QByteArray> pngs;

    void addProse(const Prose& prose);
    /// The scene at rest. Each of `marked`, an index into the scene's targets, is marked in it.
    void addScene(const Album& album, int scene, const QList<int>& marked = {});

    static QString pngName(qsizetype index);
    /// A small letter, since the pictures are full of numbers, and of jobs' capitals.
    static QString markName(qsizetype index);
};

/// HTML that neither Moodle nor its filters read as anything but this text.
QString moodleEscaped(const QString& text);

/// Whether a picture of the scene at rest shows that one of its targets.
bool showsTarget(const Album& album, int scene, int target);

} // namespace toroscope
