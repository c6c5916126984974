#include "ui/panels/file_chooser.h"

#include <QFileDialog>

namespace toroscope {
namespace {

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
                      const QString& filter, FileChosen chosen) {
    QFileDialog* dialog = fileDialog(parent, title, filter, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

} // namespace toroscope
