#pragma once

#include "core/teaching/lesson/lesson.h"

namespace toroscope {

class SceneReader;
struct GlossaryEntry;

/// Plain text, never markup. A line ending in it starts a paragraph.
struct ProseRun {
    std::string text;
    bool isFigure = false;
    const GlossaryEntry* term = nullptr;
};

using Prose = std::vector<ProseRun>;

std::string plainText(const Prose& prose);

/// Fills each `{figure}` and `{= arithmetic}` from the simulation, and marks each `[term]` that the
/// glossary has. Throws InputError, or Cancelled.
Prose fillPassage(const Passage& passage, SceneReader& scene);
/// Throws InputError for a figure that no scene could give.
void checkPassage(const Passage& passage);

} // namespace toroscope
