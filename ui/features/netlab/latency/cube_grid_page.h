#pragma once

#include "core/lab/latency/models.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class PlotView;

/// A hypercube against a square grid that has as many wires across its middle.
class CubeGridPage : public QWidget {
public:
    struct Inputs {
        latency::CubeAgainstGrid networks; ///< the nodes go to the nearest power of 4
        double bytes = 160;
        bool withPublishedForm = false;
    };

    CubeGridPage();

private:
    void fillIn(const Inputs& inputs);
    void refresh();

    QComboBox* m_nodes;
    QLineEdit* m_bytes;
    QLineEdit* m_hopDelay;
    QLineEdit* m_rate;
    QCheckBox* m_published;
    QLabel* m_problem;
    QWidget* m_results;
    PlotView* m_latencies;
    PlotView* m_ratios;
    QTextBrowser* m_text;
};

} // namespace toroscope
