#pragma once

#include "core/teaching/lesson/prose.h"

#include <QLabel>

namespace toroscope {

class LessonPlayer;

/// Shows a lesson's words. All its markup is ours, and its only links lead to the glossary.
class ProseLabel : public QLabel {
public:
    ProseLabel(const QString& name, LessonPlayer* player);

    /// It is hidden while it has nothing to say.
    void say(const Prose& prose, const QString& heading = {});
};

/// Links take their colour as a label's text is read.
void recolourLinksOnLookChange(QLabel* label);
/// Fills a part of the lesson pane with a colour.
void tintPanel(QWidget& panel, const QColor& fill);

} // namespace toroscope
