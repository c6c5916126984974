#pragma once

#include "core/scenario/all_reduce_request.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class AllReduceView;
class CyclePlayer;

/// One all-reduce, played on a mesh beside a torus of the same nodes.
class AllReduceTab : public QWidget {
    Q_OBJECT

public:
    AllReduceTab();

    collective::AllReduceRequest request() const;
    /// Each figure is kept within its control's range. It rewinds to the start.
    void setRequest(const collective::AllReduceRequest& request);
    void setPicturesOnly(bool only);
    CyclePlayer& player() { return *m_player; }

private:
    void simulate();

    QWidget* m_inputs;
    QSpinBox* m_columns;
    QSpinBox* m_rows;
    QSpinBox* m_kilobytes;
    QSpinBox* m_latency;
    QSpinBox* m_bandwidth;
    QLabel* m_verdict;
    AllReduceView* m_view;
    CyclePlayer* m_player;
};

} // namespace toroscope
