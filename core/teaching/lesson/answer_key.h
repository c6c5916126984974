#pragma once

#include "core/teaching/lesson/figure.h"
#include "core/teaching/lesson/lesson.h"

// The `answer` of a number or a click, or of a miss. A number's is arithmetic. A click's is a
// figure that names parts, or their names between spaces.

namespace toroscope {

class SceneReader;

/// The parts that a name in such an answer stands for. Throws InputError.
std::vector<PartId> partsClickedAs(const Machine& machine, std::string_view name);
/// Has a number, or at least one part. Throws InputError, or Cancelled.
Figure readAnswerKey(const Passage& answer, QuestionKind kind, SceneReader& scene);
/// Throws InputError for one that no scene could give.
void checkAnswerKey(const Passage& answer, QuestionKind kind);

} // namespace toroscope
