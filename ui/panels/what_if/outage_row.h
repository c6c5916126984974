#pragma once

#include "core/engine/run_setup.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <vector>

namespace toroscope {

class Workspace;

/// The outages that the run has, or that only one of two runs has, and a button beside them. It is
/// hidden while there are none.
class OutageRow : public QWidget {
    Q_OBJECT

public:
    explicit OutageRow(Workspace* workspace, QWidget* parent = nullptr);

signals:
    void wheneverWanted(const toroscope::TimedEvent& event);

private:
    void refresh();

    Workspace* m_workspace;
    QComboBox* m_chooser;
    std::vector<TimedEvent> m_outages;
};

} // namespace toroscope
