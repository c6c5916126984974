#pragma once

#include "core/teaching/handout/handout.h"

#include <string>

namespace toroscope {

class Studio;

/// The questions as a file for Moodle's question bank: a category for each, holding its variants.
/// Throws InputError.
std::string moodleXmlOf(const Handout& handout, Studio& studio);

} // namespace toroscope
