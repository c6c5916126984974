#include "ui/recovery/recovery.h"

#include "core/base/input_error.h"
#include "ui/model/qt_text.h"
#include "ui/recovery/copy_keeper.h"
#include "ui/recovery/recovery_dialog.h"
#include "ui/window/actions.h"
#include "ui/window/main_window.h"
#include "ui/window/pages.h"

#include <QDir>
#include <QStandardPaths>

#include <utility>

namespace toroscope {

Recovery::Recovery(MainWindow* window, QString folder)
    : QObject(window), m_window(window), m_folder(std::move(folder)) {
    addCommandToFileMenu();
    keepCopies();
    connect(window->findChild<Pages*>(), &Pages::turned, this, &Recovery::keepCopies);
    connect(window, &MainWindow::closed, this, [this] {
        if (m_opening) m_opening->setSuspect(false);
        if (!m_dialog.isNull()) m_dialog->reject();
        for (const auto& [kind, keeper] : m_keepers)
            keeper->finish();
    });
}

QString Recovery::usualFolder() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation))
        .filePath("recovery");
}

void Recovery::addCommandToFileMenu() {
    auto* next = m_window->findChild<QAction*>("import jobs");
    auto* menu = qobject_cast<QMenu*>(next->parent());
    const auto look = [this] {
        if (!offer()) emit m_window->workspace().notice("There is no unsaved work to recover.");
    };
    menu->insertAction(next, addCommand(menu, "recover", "Recover &unsaved work…", {}, look,
                                        "Get back what was unsaved when Toroscope last stopped"));
}

void Recovery::keepCopies() {
    for (UnsavedWork* work : workIn(*m_window)) {
        CopyKeeper*& keeper = m_keepers[work->workKind()];
        if (keeper != nullptr) continue;
        keeper = new CopyKeeper(work, m_folder, this);
        connect(keeper, &CopyKeeper::failed, this, &Recovery::warnOnce);
    }
}

void Recovery::warnOnce(const QString& cause) {
    if (std::exchange(m_hasWarned, true)) return;
    emit m_window->workspace().session.warned(
        "No copy of your work can be kept against a crash, so save often. " + cause);
}

bool Recovery::offer() {
    if (m_dialog.isNull() || m_dialog->isHidden()) {
        std::vector<CopyFilePtr> copies = CopyFile::takeAbandoned(m_folder);
        if (copies.empty()) return false;
        m_dialog = new RecoveryDialog(std::move(copies), m_window);
        connect(m_dialog, &RecoveryDialog::recoveryWanted, this, &Recovery::recover);
    }
    m_dialog->show();
    m_dialog->raise();
    m_dialog->activateWindow();
    return true;
}

/// A workspace holds no work until it has been shown.
CopyKeeper& Recovery::reveal(WorkKind kind) {
    auto* pages = m_window->findChild<Pages*>();
    if (kind == WorkKind::Prices) pages->turnTo(Pages::Page::NetworkLab);
    if (kind == WorkKind::Experiment) pages->turnTo(Pages::Page::Experiments);
    return *m_keepers.at(kind);
}

void Recovery::recover(const CopyFilePtr& copy) {
    const auto label = copy->label();
    if (!label) {
        conclude(copy, "its first line is damaged");
        return;
    }
    CopyKeeper* keeper = &reveal(copy->kind());
    keeper->work().afterSaving([this, copy, label, keeper] { takeUp(copy, *label, *keeper); });
}

void Recovery::takeUp(const CopyFilePtr& copy, const WorkLabel& label, CopyKeeper& keeper) {
    if (!m_dialog.isNull()) m_dialog->showOpening();
    m_opening = copy;
    copy->setSuspect(true);
    const auto done = [this, held = std::weak_ptr(copy), name = label.name,
                       &keeper](const std::optional<QString>& cause) {
        const CopyFilePtr opened = held.lock();
        if (!opened) return;
        if (opened == m_opening) m_opening.reset();
        if (cause) {
            opened->setSuspect(false);
        } else {
            keeper.supersede(opened);
            emit m_window->workspace().notice("Recovered " + name + ". It is not saved yet.");
        }
        conclude(opened, cause);
    };
    try {
        keeper.work().recover(pathOf(copy->path()), label, done);
    } catch (const InputError& error) {
        done(qText(error.what()));
    }
}

void Recovery::conclude(const CopyFilePtr& copy, const std::optional<QString>& cause) {
    std::optional<QString> problem;
    if (cause) {
        problem = "This could not be recovered: " + *cause + ".\nThe copy is kept, as " +
                  QDir::toNativeSeparators(copy->path());
    }
    if (!m_dialog.isNull() && m_dialog->isVisible()) {
        m_dialog->showOutcome(copy, problem);
    } else if (problem) {
        emit m_window->workspace().problem(*problem);
    }
}

} // namespace toroscope
