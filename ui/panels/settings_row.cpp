#include "ui/panels/settings_row.h"

#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/panels/setting_controls.h"
#include "ui/widgets/layouts.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace toroscope {
namespace {

constexpr int kSettingGap = 4;

/// For the value that it shows, since the widest choice of each would leave no room for the next.
int widthForValue(const QWidget& control) {
    constexpr int kArrowAndFrame = 30;
    const QFontMetrics metrics = control.fontMetrics();
    const auto* box = qobject_cast<const QComboBox*>(&control);
    if (box == nullptr) return metrics.horizontalAdvance("not set") + 12;
    const QString value = box->currentIndex() < 0 ? box->placeholderText() : box->currentText();
    return std::clamp(metrics.horizontalAdvance(value), 2 * metrics.height(),
                      7 * metrics.height()) +
           kArrowAndFrame;
}

} // namespace

SettingsRow::SettingsRow(Session* session, QAction* allSettings, QWidget* parent)
    : QWidget(parent), m_controls(new SettingControls(session, this)), m_all(new QToolButton) {
    setObjectName("settings row");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = rowLayout({}, {.owner = this,
                               .margins = QMargins(kSettingGap, 1, kSettingGap, 2),
                               .spacing = kSettingGap});
    for (const char* name : {"network", "allocator", "scheduler", "workload", "load"}) {
        const Setting& setting = settingNamed(name);
        QWidget* control = m_controls->add(setting, "quick ");
        control->setAccessibleName(qText(setting.label));
        auto* caption = new QLabel(qText(setting.label));
        caption->setForegroundRole(kMutedRole);
        caption->setToolTip(control->toolTip());
        caption->setIndent(3);
        followLook(caption, [this, caption] {
            QFont small = font();
            small.setPointSizeF(fontInfo().pointSizeF() * 0.9);
            caption->setFont(small);
        });
        auto* cell = new QWidget;
        control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum); // all of one height
        columnLayout({caption, {control, 1}}, {.owner = cell, .margins = kNoMargins, .spacing = 0});
        row->addWidget(cell);
    }
    m_all->setObjectName("all settings");
    m_all->setDefaultAction(allSettings);
    m_all->setFocusPolicy(Qt::TabFocus);
    row->addStretch();
    row->addWidget(m_all, 0, Qt::AlignBottom);
    connect(m_controls, &SettingControls::refreshed, this, &SettingsRow::fit);
    onLookChange(this, [this] { fit(); });
    m_controls->refresh();
}

void SettingsRow::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void SettingsRow::fit() {
    int room = width() - m_all->sizeHint().width() - 2 * kSettingGap;
    for (const SettingControls::Row& row : m_controls->rows()) {
        QWidget* cell = row.control->parentWidget();
        const int captionWidth = cell->layout()->itemAt(0)->widget()->sizeHint().width();
        const int wanted = std::max(widthForValue(*row.control), captionWidth);
        row.control->setFixedWidth(wanted);
        if (const auto* box = qobject_cast<QComboBox*>(row.control))
            box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
        const bool applies = m_controls->applies(row);
        if (applies) room -= wanted + kSettingGap;
        cell->setVisible(applies && room >= 0);
    }
}

} // namespace toroscope
