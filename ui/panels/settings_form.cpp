#include "ui/panels/settings_form.h"

#include "core/workload/log_preview.h"
#include "ui/model/choices.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/session.h"
#include "ui/panels/import/import_dialog.h"
#include "ui/widgets/file_chooser.h"

#include <QAction>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>
#include <QWheelEvent>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kChooseLog = "A log file…";

/// Scrolling the form must not change a setting that passes under the pointer.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

void offerChoices(QComboBox& box, const Scenario& scenario, const Setting& setting) {
    const std::vector<SettingChoice> choices = choicesFor(scenario, setting);
    if (!choices.empty() && box.itemText(0) == qText(choices.front().name) &&
        box.count() == std::ssize(choices) + (setting.kind == SettingKind::Path ? 1 : 0))
        return;
    box.clear();
    for (const SettingChoice& choice : choices) {
        box.addItem(qText(choice.name));
        box.setItemData(box.count() - 1, tipText(choice.help), Qt::ToolTipRole);
    }
    if (setting.kind == SettingKind::Path) box.addItem(kChooseLog);
}

/// A saved file names its inputs from its own folder, which leaves ".." and "." in their paths.
QString tidyPathText(const std::filesystem::path& path) {
    if (std::ranges::none_of(path, [](const auto& part) { return part == ".." || part == "."; }))
        return pathText(path);
    std::error_code unreachable;
    const auto direct = std::filesystem::canonical(path, unreachable);
    return pathText(unreachable ? path : direct);
}

} // namespace

SettingsForm::SettingsForm(Session* session, QWidget* parent)
    : QScrollArea(parent), m_session(session), m_form(new QFormLayout),
      m_veil(new QWidget(viewport())) {
    auto* page = new QWidget;
    page->setLayout(m_form);
    m_form->setContentsMargins(8, 4, 8, 4);
    m_form->setVerticalSpacing(3);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    std::string_view group;
    for (const Setting& setting : settingTable()) {
        if (std::exchange(group, setting.group) != setting.group) {
            auto* title = new QLabel(qText(group).toUpper());
            title->setForegroundRole(kMutedRole);
            followLook(title, [this, title] {
                QFont small = font();
                small.setPointSizeF(fontInfo().pointSizeF() * 5 / 6);
                small.setBold(true);
                title->setFont(small);
            });
            m_form->addRow(title);
        }
        QWidget* control = setting.choices.empty() ? makeEntry(setting) : makeChoice(setting);
        control->setObjectName("setting " + qText(setting.name));
        control->setToolTip("<b>" + htmlText(setting.name) + "</b>: " + htmlText(setting.help));
        m_form->addRow(qText(setting.label), control);
        m_form->labelForField(control)->setToolTip(control->toolTip());
        m_rows.push_back({&setting, control});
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
    connect(session, &Session::changed, this, &SettingsForm::refresh);
    connect(session, &Session::changed, this, [this] { m_entered = nullptr; });
    connect(session, &Session::refused, this, &SettingsForm::refresh);
    // Queued, since the box may still be losing the focus.
    connect(session, &Session::refused, this, &SettingsForm::returnToEntry, Qt::QueuedConnection);
    refresh();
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
    for (const Row& row : m_rows) {
        const int below = widget()->y() + row.control->geometry().bottom() + 1;
        if (!row.control->isHidden() && below <= viewport()->height())
            rest.setTop(std::max(rest.top(), below));
    }
    m_veil->setGeometry(rest.top() > 0 ? rest : QRect());
}

QWidget* SettingsForm::makeChoice(const Setting& setting) {
    auto* box = new SteadyComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::textActivated, this,
            [this, &setting](const QString& value) { choose(setting, value); });
    return box;
}

QWidget* SettingsForm::makeEntry(const Setting& setting) {
    auto* entry = new QLineEdit;
    connect(entry, &QLineEdit::editingFinished, this, [this, entry, &setting] {
        if (!entry->isModified()) return;
        entry->setModified(false);
        m_session->typeSetting(setting.name, entry->text().trimmed().toStdString());
    });
    if (setting.name == "node-map") {
        QAction* browse = entry->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon),
                                           QLineEdit::TrailingPosition);
        browse->setObjectName("choose node-map");
        browse->setText("Choose the node map");
        connect(browse, &QAction::triggered, this, [this] {
            chooseFileToOpen(this, "Choose the node map", "Tables (*.csv *.tsv *.txt)",
                             [this](const QString& path) {
                                 m_session->setSetting("node-map", path.toStdString());
                             });
        });
    }
    // So that Ctrl+Z and Space are the window's again.
    connect(entry, &QLineEdit::returnPressed, this, [this, entry] {
        m_entered = entry->isModified() ? entry : nullptr;
        entry->clearFocus();
    });
    return entry;
}

void SettingsForm::returnToEntry() {
    QLineEdit* entry = std::exchange(m_entered, nullptr);
    if (entry == nullptr || window()->focusWidget() != nullptr) return;
    entry->setFocus();
    entry->selectAll();
}

void SettingsForm::choose(const Setting& setting, const QString& value) {
    const std::string text = value.toStdString();
    const Scenario& scenario = m_session->scenario();
    if (value == kChooseLog) {
        chooseLog();
    } else if (text != scenario.text(setting.name)) {
        m_session->setSetting(setting.name, text);
    }
}

void SettingsForm::chooseLog() {
    refresh();
    chooseFileToOpen(this, "Choose a job log", jobFileFilter(), [this](const QString& path) {
        const auto useLog = [this, path](const std::string& columns) {
            const auto change = [&](Study& study) {
                Settings& settings = study.scenario().settings;
                settings.set("workload", path.toStdString());
                chooseSetting(study.scenario(), "columns", columns);
                if (!settings.isSet("scale")) settings.set("scale", "fit");
            };
            m_session->edit("change of workload", change, {.restart = true});
        };
        if (wantsImporting(pathOf(path))) {
            showImportDialog(this, pathOf(path), useLog);
        } else {
            useLog({});
        }
    });
}

void SettingsForm::refresh() {
    const Scenario& scenario = m_session->scenario();
    for (const auto& [setting, control] : m_rows) {
        m_form->setRowVisible(control, scenario.applies(setting->name));
        if (auto* box = qobject_cast<QComboBox*>(control)) {
            offerChoices(*box, scenario, *setting);
            // A log is no choice of the list, so it shows as the placeholder.
            if (const auto log = scenario.logPath(); log && setting->kind == SettingKind::Path)
                box->setPlaceholderText(pathText(log->filename()));
            box->setCurrentIndex(box->findText(qText(scenario.text(setting->name))));
        } else if (auto* entry = qobject_cast<QLineEdit*>(control); !entry->isModified()) {
            const QString given = qText(scenario.settings.given(setting->name).value_or(""));
            entry->setText(setting->kind == SettingKind::Path ? tidyPathText(pathOf(given))
                                                              : given);
            // The end of a path says most.
            if (setting->kind != SettingKind::Path) entry->setCursorPosition(0);
            const std::string usual = scenario.defaultOf(setting->name);
            entry->setPlaceholderText(usual.empty() ? "not set" : qText(usual));
        }
    }
}

} // namespace toroscope
