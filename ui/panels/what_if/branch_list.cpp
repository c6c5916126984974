#include "ui/panels/what_if/branch_list.h"

#include "ui/model/choices.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace toroscope {

BranchList::BranchList(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_list(new QTreeWidget) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    described(m_list, "branches", "Branches");
    m_list->setHeaderLabels({"Branch", "Show (B)", "Against (A)"});
    int column = 0;
    for (const char* tip :
         {"One version of the run, with its own settings and events",
          "The branch that the window shows", "The branch that it is compared with"})
        m_list->headerItem()->setToolTip(column++, tip);
    m_list->setRootIsDecorated(false);
    m_list->setSelectionBehavior(QAbstractItemView::SelectItems); // arrow keys reach each column
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(kName, QHeaderView::Stretch);

    auto* menu = new QMenu(this);
    menu->setObjectName("compare with");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillNewMenu(menu); });
    auto* add = described(new QPushButton("Compare with"), "new branch", {},
                          "Run the same jobs with another setting, side by side");
    add->setMenu(menu);
    const auto current = [this] {
        return static_cast<std::size_t>(std::max(m_list->currentIndex().row(), 0));
    };
    m_rename =
        pushButton("rename branch", "Rename", "Rename the highlighted branch", [this, current] {
            QTreeWidgetItem* item = m_list->topLevelItem(static_cast<int>(current()));
            // That is also true of the editor that a double-click opens.
            if (!m_list->isPersistentEditorOpen(item, kName)) m_list->editItem(item, kName);
        });
    m_delete = pushButton(
        "delete branch", "Delete", "Delete the highlighted branch", [workspace, current] {
            workspace->session.edit("deletion of a branch", [branch = current()](Study& study) {
                if (branch < study.branches.size() && study.branches.size() > 1)
                    study.remove(branch);
            });
        });
    columnLayout({m_list, rowLayout({add, m_rename, m_delete})},
                 {.owner = this, .margins = kNoMargins, .spacing = 3});
    onLookChange(this, [this] {
        if (m_list->topLevelItemCount() > 0) refresh();
    });

    connect(m_list, &QTreeWidget::clicked, this,
            [this](const QModelIndex& index) { choose(index.row(), index.column()); });
    connect(m_list, &QTreeWidget::activated, this, [this](const QModelIndex& index) {
        if (index.column() == kName) choose(index.row(), kShown);
    });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        rename(m_list->indexOfTopLevelItem(item), item->text(kName));
    });
    connect(&workspace->session, &Session::changed, this, &BranchList::refresh);
    // Queued, since a refused name arrives while its row is still being edited.
    connect(&workspace->session, &Session::refused, this, &BranchList::refresh,
            Qt::QueuedConnection);
    refresh();
}

void BranchList::fillNewMenu(QMenu* menu) {
    const auto offer = [&](const QString& text, const std::string& name,
                           const std::optional<Override>& change) {
        menu->addAction(text, this, [this, name, change] {
            emit m_workspace->bothMachinesWanted();
            m_workspace->session.edit("new branch", [&](Study& study) {
                study.beside = study.shown;
                study.shown = study.fork(name);
                if (change) chooseSetting(study.scenario(), change->name, change->text);
            });
        });
    };
    menu->clear();
    const Scenario& scenario = m_workspace->session.scenario();
    for (const std::string_view key : {"network", "allocator", "takeover", "scheduler"}) {
        if (!scenario.applies(key)) continue;
        menu->addSection(qText(settingNamed(key).label));
        for (const SettingChoice& choice : choicesFor(scenario, settingNamed(key))) {
            const std::string value(choice.name);
            if (value == scenario.text(key) ||
                (value == "custom" && !scenario.settings.isSet("line-links")) ||
                (value == "external" &&
                 !scenario.settings.isSet(key == "scheduler" ? "scheduler-command"
                                                             : "allocator-command")))
                continue;
            offer(qText(value), value, Override{std::string(key), value});
        }
    }
    menu->addSeparator();
    offer("A copy, to change any setting", "copy", std::nullopt);
}

void BranchList::refresh() {
    const Study& study = m_workspace->session.study();
    const QSignalBlocker notTheUser(m_list);
    m_list->clear();
    for (std::size_t branch = 0; branch < study.branches.size(); ++branch) {
        auto* item = new QTreeWidgetItem(m_list, {qText(study.branches[branch].name),
                                                  branch == study.shown ? "●" : "○",
                                                  branch == study.beside ? "●" : "○"});
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setToolTip(kName, tipText(study.branches[branch].name));
        for (const int column : {kShown, kBeside})
            item->setTextAlignment(column, Qt::AlignCenter);
    }
    m_list->setCurrentItem(m_list->topLevelItem(static_cast<int>(study.shown)));
    constexpr std::size_t kRowsInSight = 4;
    m_list->setFixedHeight(m_list->header()->sizeHint().height() + 2 * m_list->frameWidth() +
                           m_list->sizeHintForRow(0) *
                               static_cast<int>(std::min(study.branches.size(), kRowsInSight)));
    m_delete->setEnabled(study.branches.size() > 1);
}

void BranchList::choose(std::size_t branch, int column) {
    const Study& study = m_workspace->session.study();
    const bool swaps = study.beside && branch == (column == kShown ? *study.beside : study.shown);
    if (column == kName) return;
    if (swaps) {
        m_workspace->session.view(*study.beside, study.shown);
    } else if (column == kShown) {
        m_workspace->session.view(branch, study.beside);
    } else {
        m_workspace->session.view(study.shown,
                                  branch == study.beside ? std::nullopt : std::optional(branch));
    }
}

void BranchList::rename(std::size_t branch, const QString& name) {
    m_workspace->session.edit("renaming of a branch", [&](Study& study) {
        if (branch < study.branches.size()) study.rename(branch, name.toStdString());
    });
}

} // namespace toroscope
