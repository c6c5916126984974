#include "ui/features/lesson/lesson_stage.h"

#include <QAction>
#include <QWidget>

#include <algorithm>

namespace toroscope {

void LessonStage::show(const std::vector<std::string>& extras, bool presented) const {
    const auto wanted = [&](const char* name) { return std::ranges::count(extras, name) > 0; };
    settings->setVisible(wanted("settings"));
    jobs->setVisible(wanted("jobs"));
    const auto showPart = [&](QWidget* part, bool shown) {
        part->setVisible(shown);
        setPresented(part, shown && presented);
    };
    showPart(leftSide, wanted("settings") || wanted("jobs"));
    showPart(panels, wanted("panels"));
    showPart(bottom, wanted("charts"));
    if (presented && wanted("charts")) chartsShown->setChecked(true);
}

} // namespace toroscope
