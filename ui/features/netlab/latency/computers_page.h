#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class PlotView;

/// Latency against size and against hops, on the five early multicomputers.
class ComputersPage : public QWidget {
public:
    enum class Model { Measured, Nominal, Both };

    struct Inputs {
        int bytes = 1024;
        int hops = 4;
        Model model = Model::Measured;
    };

    ComputersPage();
    void setInputs(const Inputs& inputs);
    /// The last that made sense.
    const Inputs& inputs() const { return m_inputs; }

private:
    void refresh();

    Inputs m_inputs;
    QLineEdit* m_bytes;
    QLineEdit* m_hops;
    QComboBox* m_model;
    QLabel* m_problem;
    QWidget* m_results;
    PlotView* m_bySize;
    PlotView* m_byHops;
    QTextBrowser* m_table;
};

} // namespace toroscope
