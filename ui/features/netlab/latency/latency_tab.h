#pragma once

#include "ui/features/netlab/latency/computers_page.h"

#include <QTabWidget>

namespace toroscope {

/// The formulas for a message's latency: on five machines, on a cube or a grid, and fitted.
class LatencyTab : public QTabWidget {
    Q_OBJECT

public:
    LatencyTab();

    const ComputersPage::Inputs& inputs() const { return m_computers->inputs(); }
    /// Also turns to its page.
    void setInputs(const ComputersPage::Inputs& inputs);

private:
    ComputersPage* m_computers;
};

} // namespace toroscope
