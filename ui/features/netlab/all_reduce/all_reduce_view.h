#pragma once

#include "core/lab/collective/all_reduce.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <vector>

namespace toroscope {

/// An all-reduce on a mesh beside the same on a torus, step for step, above the time each has
/// taken.
class AllReduceView : public QWidget {
    Q_OBJECT

public:
    struct Side {
        collective::AllReduce run;
        collective::Holdings holdings; ///< after the whole steps that have been made
    };

    AllReduceView();

    /// Goes back to the start.
    void setRuns(const collective::AllReduce& mesh, const collective::AllReduce& torus);
    /// Between two whole steps, the messages are on their way.
    void setStep(double step);
    /// The mesh, and then the torus.
    const std::vector<Side>& sides() const { return m_sides; }

    QSize minimumSizeHint() const override { return {480, 320}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int stepsMade(const Side& side) const;
    QString statusOf(const Side& side) const;
    void makeSteps();
    void paintTime(QPainter& painter, const Side& side, const QRectF& line) const;
    void paintKey(QPainter& painter, const QRectF& line) const;

    std::vector<Side> m_sides;
    double m_step = 0;
};

} // namespace toroscope
