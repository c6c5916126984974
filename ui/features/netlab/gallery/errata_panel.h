#pragma once

#include "ui/model/background.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// Our figures beside the published ones that differ.
class ErrataPanel : public QWidget {
public:
    ErrataPanel();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QTableWidget* m_table;
    Background m_background{this};
};

} // namespace toroscope
