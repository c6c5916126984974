#pragma once

#include "core/teaching/handout/handout.h"

#include <filesystem>
#include <functional>
#include <string>

namespace toroscope {

struct ExportSource;

/// Whether the name is that of a web page or of Moodle's questions.
bool isHandoutFile(const std::filesystem::path& path);

/// Is called all along with how many steps are done, and may throw Cancelled.
using HandoutProgress = std::function<void(int done, int steps)>;

/// The content of that file. `unseen` is of a window that is never shown, and is used up. This
/// runs the event loop, and throws InputError.
std::string exportHandout(const Handout& handout, const std::filesystem::path& path,
                          const ExportSource& unseen, const HandoutProgress& progress);

inline constexpr auto kContentsPageName = "index.html";

/// The same for a page for each lesson, and one of contents. Each goes to `save` when it is done.
void exportSite(const std::vector<Lesson>& lessons, const ExportSource& unseen,
                const HandoutProgress& progress,
                const std::function<void(const std::string& name, const std::string& page)>& save);

} // namespace toroscope
