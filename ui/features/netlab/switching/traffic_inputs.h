#pragma once

#include "core/engine/flit/traffic_setup.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// The controls for a network and its traffic. They cannot be set to one that is impossible.
class TrafficInputs : public QWidget {
    Q_OBJECT

public:
    TrafficInputs();

    flit::TrafficSetup setup() const;
    double load() const;
    QList<QAbstractSpinBox*> numberBoxes() const;
    /// Each figure is kept within its control's range, and the router is the nearer of the two.
    void set(const flit::TrafficSetup& setup, double load);

signals:
    void changed();

private:
    void applyLimits();

    QComboBox* m_network;
    QSpinBox* m_side;
    QComboBox* m_pattern;
    QSpinBox* m_hotPercent;
    QDoubleSpinBox* m_load;
    QSpinBox* m_packetFlits;
    QSpinBox* m_seed;
    QComboBox* m_router;
    QSpinBox* m_channels;
    QSpinBox* m_bufferFlits;
    QCheckBox* m_dateline;
};

} // namespace toroscope
