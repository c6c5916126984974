#include "ui/lesson/lesson_stage.h"

#include "core/lesson/lesson.h"
#include "ui/charts/chart_strip.h"
#include "ui/panels/job_table.h"
#include "ui/panels/settings_form.h"

#include <algorithm>

namespace toroscope {

LessonStage::LessonStage(QWidget* window) : QObject(window), m_window(window) {}

void LessonStage::showOnly(const std::vector<std::string>& extras) {
    const auto wanted = [&](const char* name) { return std::ranges::count(extras, name) > 0; };
    m_window->findChild<SettingsForm*>()->setVisible(wanted("settings"));
    m_window->findChild<JobTable*>()->setVisible(wanted("jobs"));
    m_window->findChild<QWidget*>("left side")->setVisible(wanted("settings") || wanted("jobs"));
    m_window->findChild<QWidget*>("panels")->setVisible(wanted("panels"));
    m_window->findChild<ChartStrip*>()->parentWidget()->setVisible(wanted("charts"));
}

void LessonStage::showAll() {
    showOnly({kStepExtras.begin(), kStepExtras.end()});
}

} // namespace toroscope
