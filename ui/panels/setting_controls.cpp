#include "ui/panels/setting_controls.h"

#include "core/machine/slurm/topology_file.h"
#include "core/workload/log_preview.h"
#include "ui/model/choices.h"
#include "ui/model/qt_text.h"
#include "ui/model/session.h"
#include "ui/panels/import/import_dialog.h"
#include "ui/widgets/file_chooser.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QStyle>
#include <QWheelEvent>

#include <QMenu>
#include <algorithm>
#include <array>

namespace toroscope {
namespace {

constexpr auto kChooseLog = "A log file…";

struct FileSetting {
    std::string_view name;
    const char* command;
    const char* filter;
};

constexpr std::array kFileSettings{
    FileSetting{"node-map", "Choose the node map", "Tables (*.csv *.tsv *.txt)"},
    FileSetting{"faults", "Choose the list of faults",
                "Lists of faults (*.csv *.tsv *.txt *.json)"},
    FileSetting{"topology-file", "Choose the topology file",
                "Slurm topologies (*.conf *.yaml *.yml)"},
};

QAction* addEntryButton(QLineEdit& entry, const Setting& setting, QStyle::StandardPixmap icon,
                        const QString& text) {
    QAction* button =
        entry.addAction(entry.style()->standardIcon(icon), QLineEdit::TrailingPosition);
    button->setObjectName("choose " + qText(setting.name));
    button->setText(text);
    return button;
}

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

SettingControls::SettingControls(Session* session, QWidget* owner)
    : QObject(owner), m_session(session), m_owner(owner) {
    connect(session, &Session::changed, this, &SettingControls::refresh);
    connect(session, &Session::changed, this, [this] { m_entered = nullptr; });
    connect(session, &Session::refused, this, &SettingControls::refresh);
    // Queued, since the box may still be losing the focus.
    connect(session, &Session::refused, this, &SettingControls::returnToEntry,
            Qt::QueuedConnection);
}

QWidget* SettingControls::add(const Setting& setting, const QString& prefix) {
    QWidget* control = setting.isSwitch()        ? makeSwitch(setting)
                       : setting.choices.empty() ? makeEntry(setting)
                                                 : makeChoice(setting);
    control->setObjectName(prefix + qText(setting.name));
    control->setToolTip("<b>" + htmlText(setting.name) + "</b>: " + htmlText(setting.help));
    m_rows.push_back({&setting, control});
    return control;
}

bool SettingControls::applies(const Row& row) const {
    return m_session->scenario().applies(row.setting->name);
}

QWidget* SettingControls::makeChoice(const Setting& setting) {
    auto* box = new SteadyComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::textActivated, this,
            [this, &setting](const QString& value) { choose(setting, value); });
    return box;
}

QWidget* SettingControls::makeSwitch(const Setting& setting) {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [this, &setting](bool on) {
        m_session->setSetting(setting.name, on ? "true" : "false");
    });
    return box;
}

QWidget* SettingControls::makeEntry(const Setting& setting) {
    auto* entry = new QLineEdit;
    connect(entry, &QLineEdit::editingFinished, this, [this, entry, &setting] {
        if (!entry->isModified()) return;
        entry->setModified(false);
        m_session->typeSetting(setting.name, entry->text().trimmed().toStdString());
    });
    if (const auto file = std::ranges::find(kFileSettings, setting.name, &FileSetting::name);
        file != kFileSettings.end()) {
        connect(addEntryButton(*entry, setting, QStyle::SP_DirOpenIcon, file->command),
                &QAction::triggered, this, [this, file] {
                    chooseFileToOpen(m_owner, file->command, file->filter,
                                     [this, file](const QString& path) {
                                         m_session->setSetting(file->name, path.toStdString());
                                     });
                });
    }
    if (setting.name == "topology-name")
        connect(addEntryButton(*entry, setting, QStyle::SP_ArrowDown,
                               "Choose one of the file's topologies"),
                &QAction::triggered, this, [this, entry] { offerTopologyNames(*entry); });
    // So that Ctrl+Z and Space are the window's again.
    connect(entry, &QLineEdit::returnPressed, this, [this, entry] {
        m_entered = entry->isModified() ? entry : nullptr;
        entry->clearFocus();
    });
    return entry;
}

void SettingControls::offerTopologyNames(QLineEdit& entry) {
    std::vector<ListedTopology> topologies;
    try {
        topologies = readTopologies(m_session->scenario().text("topology-file"));
    } catch (const InputError& error) {
        emit m_session->refused(qText(error.what()));
        return;
    }
    auto* menu = new QMenu(&entry);
    menu->setObjectName("topology names");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const ListedTopology& listed : topologies)
        if (const std::string& name = listed.cluster.name; !name.empty())
            menu->addAction(menuText(qText(name)), this,
                            [this, name] { m_session->setSetting("topology-name", name); });
    if (menu->isEmpty()) menu->addAction("The file has only one topology")->setEnabled(false);
    menu->popup(entry.mapToGlobal(entry.rect().bottomLeft()));
}

void SettingControls::returnToEntry() {
    QLineEdit* entry = std::exchange(m_entered, nullptr);
    if (entry == nullptr || m_owner->window()->focusWidget() != nullptr) return;
    entry->setFocus();
    entry->selectAll();
}

void SettingControls::choose(const Setting& setting, const QString& value) {
    const std::string text = value.toStdString();
    const Scenario& scenario = m_session->scenario();
    if (value == kChooseLog) {
        chooseLog();
    } else if (text != scenario.text(setting.name)) {
        m_session->setSetting(setting.name, text);
    }
}

void SettingControls::chooseLog() {
    refresh();
    chooseFileToOpen(m_owner, "Choose a job log", jobFileFilter(), [this](const QString& path) {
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
            showImportDialog(m_owner, pathOf(path), useLog);
        } else {
            useLog({});
        }
    });
}

void SettingControls::refresh() {
    const Scenario& scenario = m_session->scenario();
    for (const auto& [setting, control] : m_rows) {
        if (auto* box = qobject_cast<QComboBox*>(control)) {
            offerChoices(*box, scenario, *setting);
            // A log is no choice of the list, so it shows as the placeholder.
            if (const auto log = scenario.logPath(); log && setting->kind == SettingKind::Path)
                box->setPlaceholderText(pathText(log->filename()));
            box->setCurrentIndex(box->findText(qText(scenario.text(setting->name))));
        } else if (auto* check = qobject_cast<QCheckBox*>(control)) {
            check->setChecked(scenario.text(setting->name) == "true");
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
    emit refreshed();
}

} // namespace toroscope
