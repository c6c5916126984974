#pragma once

#include <QMessageBox>

namespace toroscope {

/// Never reads its text as markup, and deletes itself once closed. The caller opens it.
inline QMessageBox* plainMessageBox(QMessageBox::Icon icon, const QString& title,
                                    const QString& text, QMessageBox::StandardButtons buttons,
                                    QWidget* parent) {
    auto* box = new QMessageBox(icon, title, text, buttons, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace toroscope
