#include "ui/panels/settings_form.h"

#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/panels/setting_controls.h"

#include <QEvent>
#include <QFormLayout>
#include <QLabel>

#include <algorithm>
#include <set>

namespace toroscope {

SettingsForm::SettingsForm(Session* session, QWidget* parent)
    : QScrollArea(parent), m_controls(new SettingControls(session, this)), m_form(new QFormLayout),
      m_veil(new QWidget(viewport())) {
    auto* page = new QWidget;
    page->setLayout(m_form);
    m_form->setContentsMargins(8, 4, 8, 4);
    m_form->setVerticalSpacing(3);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (const Setting& setting : settingTable()) {
        if (!m_titles.contains(setting.group)) addTitle(setting.group);
        QWidget* control = m_controls->add(setting, "setting ");
        m_form->addRow(qText(setting.label), control);
        m_form->labelForField(control)->setToolTip(control->toolTip());
    }
    setWidget(page);
    setAccessibleName("Settings");
    setWidgetResizable(true);
    m_veil->setAutoFillBackground(true);
    m_veil->setBackgroundRole(QPalette::Window);
    m_veil->raise();
    setMinimumWidth(210);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_controls, &SettingControls::refreshed, this, &SettingsForm::showWhatApplies);
    m_controls->refresh();
}

void SettingsForm::addTitle(std::string_view group) {
    auto* title = new QLabel(qText(group).toUpper());
    title->setForegroundRole(kMutedRole);
    followLook(title, [this, title] {
        QFont small = font();
        small.setPointSizeF(fontInfo().pointSizeF() * 5 / 6);
        small.setBold(true);
        title->setFont(small);
    });
    m_form->addRow(title);
    m_titles[group] = title;
}

void SettingsForm::showWhatApplies() {
    std::set<std::string_view> groups;
    for (const SettingControls::Row& row : m_controls->rows()) {
        const bool applies = m_controls->applies(row);
        m_form->setRowVisible(row.control, applies);
        if (applies) groups.insert(row.setting->group);
    }
    for (const auto& [group, title] : m_titles)
        m_form->setRowVisible(title, groups.contains(group));
}

bool SettingsForm::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched == widget() &&
        (type == QEvent::Move || type == QEvent::Resize || type == QEvent::LayoutRequest))
        veilCutRow();
    return QScrollArea::eventFilter(watched, event);
}

void SettingsForm::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    veilCutRow();
}

void SettingsForm::veilCutRow() {
    QRect rest = viewport()->rect();
    for (const SettingControls::Row& row : m_controls->rows()) {
        const int below = widget()->y() + row.control->geometry().bottom() + 1;
        if (!row.control->isHidden() && below <= viewport()->height())
            rest.setTop(std::max(rest.top(), below));
    }
    m_veil->setGeometry(rest.top() > 0 ? rest : QRect());
}

} // namespace toroscope
