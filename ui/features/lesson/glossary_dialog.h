#pragma once

#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class GlossaryDialog : public QDialog {
public:
    explicit GlossaryDialog(QWidget* window);

    /// With an empty term, it shows them all.
    void showTerm(const QString& term);

private:
    QLineEdit* m_search;
};

} // namespace toroscope
