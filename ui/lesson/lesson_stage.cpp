#include "ui/lesson/lesson_stage.h"

#include "core/lesson/lesson.h"
#include "ui/charts/chart_strip.h"
#include "ui/panels/job_table.h"
#include "ui/panels/settings_form.h"

#include <QAction>

#include <algorithm>

namespace toroscope {

LessonStage::LessonStage(QWidget* window) : QObject(window), m_window(window) {}

void LessonStage::showOnly(const std::vector<std::string>& extras) {
    show(extras, true);
}

void LessonStage::show(const std::vector<std::string>& extras, bool presented) {
    const auto wanted = [&](const char* name) { return std::ranges::count(extras, name) > 0; };
    m_window->findChild<SettingsForm*>()->setVisible(wanted("settings"));
    m_window->findChild<JobTable*>()->setVisible(wanted("jobs"));
    const auto showPart = [&](QWidget* part, bool shown) {
        part->setVisible(shown);
        part->setProperty("presented", shown && presented);
    };
    showPart(m_window->findChild<QWidget*>("left side"), wanted("settings") || wanted("jobs"));
    showPart(m_window->findChild<QWidget*>("panels"), wanted("panels"));
    showPart(m_window->findChild<ChartStrip*>()->parentWidget(), wanted("charts"));
    if (presented && wanted("charts"))
        m_window->findChild<QAction*>("charts shown")->setChecked(true);
}

void LessonStage::showAll() {
    show({kStepExtras.begin(), kStepExtras.end()}, false);
}

} // namespace toroscope
