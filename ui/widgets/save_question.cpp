#include "ui/widgets/save_question.h"

#include "ui/widgets/message_box.h"

#include <QAbstractButton>

namespace toroscope {

void askWhetherToSave(bool unsaved, QWidget* window, const QString& question,
                      const std::function<void()>& save, const std::function<void()>& discard) {
    if (!unsaved) return discard();
    auto* box =
        plainMessageBox(QMessageBox::Question, "Unsaved changes", question,
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window);
    box->button(QMessageBox::Save)->setText("&Save");
    box->button(QMessageBox::Discard)->setText("&Discard");
    QObject::connect(
        box, &QMessageBox::finished, window,
        [=](int answer) {
            if (answer == QMessageBox::Save) save();
            if (answer == QMessageBox::Discard) discard();
        },
        Qt::QueuedConnection);
    box->open();
}

void askWhetherToRemove(QWidget* window, const QString& question,
                        const std::function<void()>& remove) {
    auto* box =
        plainMessageBox(QMessageBox::Question, "Remove", question + " This cannot be undone.",
                        QMessageBox::Discard | QMessageBox::Cancel, window);
    box->button(QMessageBox::Discard)->setText("&Remove");
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box, &QMessageBox::finished, window, [=](int answer) {
        if (answer == QMessageBox::Discard) remove();
    });
    box->open();
}

} // namespace toroscope
