#include "ui/widgets/file_chooser.h"

#include "core/base/files.h"
#include "ui/model/qt_text.h"

#include <QFileDialog>

namespace toroscope {
namespace {

std::vector<FileGuard> guardsOver(const QWidget* widget) {
    while (widget->parentWidget() != nullptr)
        widget = widget->parentWidget();
    const auto* window = dynamic_cast<const GuardedFiles*>(widget);
    return window != nullptr ? window->guards() : std::vector<FileGuard>();
}

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        FileChosen chosen) {
    auto* dialog = new QFileDialog(parent, title, {}, filter + ";;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen),
                     Qt::QueuedConnection);
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      FileChosen chosen) {
    QFileDialog* dialog = fileDialog(parent, title, filter, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QString& suggestion,
                      const QString& filter, FileChosen chosen, const std::filesystem::path& own) {
    const auto unlessInUse = [parent, own, chosen = std::move(chosen)](const QString& name) {
        const std::filesystem::path path = pathOf(name);
        for (const FileGuard& guard : guardsOver(parent))
            if (!isSameFile(path, own) && isAnyOf(path, guard.files()))
                return guard.refused(name + " is an input of what is open; choose another name");
        chosen(name);
    };
    QFileDialog* dialog = fileDialog(parent, title, filter, unlessInUse);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

std::vector<std::filesystem::path> GuardedFiles::filesInUse() const {
    std::vector<std::filesystem::path> all;
    for (const FileGuard& guard : m_guards)
        for (std::filesystem::path& file : guard.files())
            all.push_back(std::move(file));
    return all;
}

} // namespace toroscope
