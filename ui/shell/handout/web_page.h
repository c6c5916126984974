#pragma once

#include "core/teaching/handout/handout.h"

#include <QString>
#include <span>
#include <string>

namespace toroscope {

class Studio;

/// Where a page of a site leads. Each is a file's name, or empty.
struct SiteLinks {
    QString contents;
    QString next;
    QString nextTitle;
};

// These give the whole of an HTML file, and throw InputError.

std::string webPageOf(const Handout& handout, Studio& studio, const SiteLinks& links = {});
/// It links to each lesson as `pageNameOf` calls it.
std::string contentsPageOf(std::span<const Lesson> lessons);

std::string pageNameOf(const Lesson& lesson);

} // namespace toroscope
