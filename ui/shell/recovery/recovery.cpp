#include "ui/shell/recovery/recovery.h"

#include "core/base/input_error.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/shell/recovery/copy_keeper.h"
#include "ui/shell/recovery/recovery_dialog.h"

#include <QDir>
#include <QStandardPaths>

#include <utility>

namespace toroscope {

Recovery::Recovery(Workspace* workspace, QWidget* window, QString folder,
                   std::function<void(WorkKind)> reveal)
    : QObject(window), m_workspace(workspace), m_window(window), m_folder(std::move(folder)),
      m_reveal(std::move(reveal)) {}

void Recovery::finish() {
    if (m_opening) m_opening->setSuspect(false);
    if (!m_dialog.isNull()) m_dialog->reject();
    for (const auto& [kind, keeper] : m_keepers)
        keeper->finish();
}

QString Recovery::usualFolder() {
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation))
        .filePath("recovery");
}

void Recovery::keepCopiesOf(UnsavedWork* work) {
    auto* keeper = m_keepers[work->workKind()] = new CopyKeeper(work, m_folder, this);
    connect(keeper, &CopyKeeper::failed, this, &Recovery::warnOnce);
}

void Recovery::warnOnce(const QString& cause) {
    if (std::exchange(m_hasWarned, true)) return;
    emit m_workspace->session.warned(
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

void Recovery::recover(const CopyFilePtr& copy) {
    const auto label = copy->label();
    if (!label) {
        conclude(copy, "its first line is damaged");
        return;
    }
    m_reveal(copy->kind());
    CopyKeeper* keeper = m_keepers.at(copy->kind());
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
            emit m_workspace->notice("Recovered " + name + ". It is not saved yet.");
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
        emit m_workspace->problem(*problem);
    }
}

} // namespace toroscope
