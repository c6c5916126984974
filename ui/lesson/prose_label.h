#pragma once

#include "core/lesson/prose.h"

#include <QLabel>

namespace toroscope {

/// Shows a lesson's words. All its markup is ours, and its only links lead to the glossary.
class ProseLabel : public QLabel {
public:
    explicit ProseLabel(const QString& name);

    /// It is hidden while it has nothing to say.
    void say(const Prose& prose, const QString& heading = {});
};

} // namespace toroscope
