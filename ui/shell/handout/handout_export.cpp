#include "ui/shell/handout/handout_export.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/model/qt_text.h"
#include "ui/shell/handout/moodle_xml.h"
#include "ui/shell/handout/studio.h"
#include "ui/shell/handout/web_page.h"

#include <algorithm>

namespace toroscope {
namespace {

bool isMoodleFile(const std::filesystem::path& path) {
    return lowerCase(path.extension().string()) == ".xml";
}

int stepsOfVariants(const Lesson& lesson, int first) {
    return static_cast<int>(lesson.steps.size()) * (lesson.variants - first);
}

} // namespace

bool isHandoutFile(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".html" || extension == ".htm" || isMoodleFile(path);
}

std::string exportHandout(const Handout& handout, const std::filesystem::path& path,
                          const ExportSource& unseen, const HandoutProgress& progress) {
    if (!isHandoutFile(path))
        throw InputError({path.string()}, "the name must end in .html or .xml");
    const bool hasPractice = handout.assignment.empty() && !isMoodleFile(path);
    int steps = 0;
    int questions = 0;
    for (const AssignmentTask& task : handout.tasks) {
        if (!task.lesson) continue;
        steps += stepsOfVariants(*task.lesson, hasPractice ? 0 : firstGivenVariant(*task.lesson));
        questions += task.lesson->questions();
    }
    if (steps == 0) throw InputError("the assignment has only puzzles, which need the program");
    if (questions == 0 && isMoodleFile(path)) throw InputError("there is no question to export");
    Studio studio(unseen, [&](int done) { progress(done, steps); });
    return isMoodleFile(path) ? moodleXmlOf(handout, studio) : webPageOf(handout, studio);
}

void exportSite(const std::vector<Lesson>& lessons, const ExportSource& unseen,
                const HandoutProgress& progress,
                const std::function<void(const std::string& name, const std::string& page)>& save) {
    int steps = 0;
    for (const Lesson& lesson : lessons)
        steps += stepsOfVariants(lesson, 0);
    Studio studio(unseen, [&](int done) { progress(done, steps); });
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        SiteLinks links{kContentsPageName};
        if (index + 1 < lessons.size()) {
            links.next = qText(pageNameOf(lessons[index + 1]));
            links.nextTitle = qText(lessons[index + 1].title);
        }
        save(pageNameOf(lessons[index]), webPageOf(handoutOf(lessons[index]), studio, links));
    }
    save(kContentsPageName, contentsPageOf(lessons));
}

} // namespace toroscope
