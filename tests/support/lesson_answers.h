#pragma once

#include "core/teaching/lesson/lesson.h"

namespace toroscope::test {

/// An answer that the step's question understands, and judges wrong. Throws if it finds none.
std::string wrongAnswerTo(const LessonStep& step);

} // namespace toroscope::test
