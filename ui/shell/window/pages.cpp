#include "ui/shell/window/pages.h"

#include "ui/model/look_change.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/flat_tabs.h"

#include <QMenuBar>
#include <QTabBar>

namespace toroscope {

Pages::Pages(QMenuBar* bar, QMenu* menu) : m_menu(menu), m_tabs(new QTabBar(bar)) {
    m_tabs->setObjectName("workspaces");
    m_tabs->setAccessibleName("Workspace");
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    followLook(this, [this] {
        m_tabs->setStyleSheet(flatTabStyle("QTabBar", 12) +
                              "QTabBar::tab { padding-top: 2px; padding-bottom: 2px }");
    });
    bar->setCornerWidget(m_tabs);
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int index) { turnTo(static_cast<Page>(index)); });
}

void Pages::add(const QString& title, const QString& tip, std::function<QWidget*()> make) {
    const int index = static_cast<int>(m_entries.size());
    QAction* action = addCommand(
        m_menu, "show " + title.toLower(), title, {"Ctrl+" + QString::number(index + 1)},
        [this, index] { turnTo(static_cast<Page>(index)); }, tip);
    action->setCheckable(true);
    m_entries.push_back({std::move(make), action});
    m_tabs->setTabToolTip(m_tabs->addTab(title), action->toolTip());
}

void Pages::setTurnable(bool turnable) {
    m_tabs->setEnabled(turnable);
    for (const Entry& entry : m_entries)
        entry.action->setEnabled(turnable);
}

Pages::Page Pages::page() const {
    return static_cast<Page>(m_tabs->currentIndex());
}

QWidget* Pages::turnTo(Page page) {
    Entry& wanted = m_entries[static_cast<std::size_t>(page)];
    const bool wasShown = wanted.widget != nullptr && wanted.widget == currentWidget();
    if (wanted.widget == nullptr) addWidget(wanted.widget = wanted.make());
    for (const Entry& entry : m_entries) {
        entry.action->setChecked(&entry == &wanted);
        // A page that is out of sight must not hold the window's size up.
        const auto policy = &entry == &wanted ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        if (entry.widget != nullptr) entry.widget->setSizePolicy(policy, policy);
    }
    setCurrentWidget(wanted.widget);
    {
        const QSignalBlocker quiet(m_tabs);
        m_tabs->setCurrentIndex(static_cast<int>(page));
    }
    if (!wasShown) emit turned(page);
    return wanted.widget;
}

} // namespace toroscope
