#pragma once

#include "core/engine/snapshot.h"

#include <QWidget>

namespace toroscope {

/// A puzzle's jobs against the hours.
class ScheduleChart : public QWidget {
public:
    enum class Rows : std::uint8_t {
        Jobs,  ///< to plan on: with the jobs still to place, and the units free at each hour
        Units, ///< to look back on: where each job was
    };

    ScheduleChart(Rows rows, const QString& name);

    struct Content {
        SnapshotPtr state; ///< the jobs that have started by then are drawn
        SnapshotPtr colouredAs;
        QString title;
        Time until{};  ///< the axis reaches this far at least
        Time target{}; ///< the best allocator's makespan
    };

    void present(Content content);

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        JobId job;
        int from; ///< hours
        int to;
        PlacementPtr placement; ///< null for a job that has yet to start
    };

    int rowCount() const;
    QRectF plotArea() const;
    QRectF cell(int from, int to, int row, int rows = 1) const;
    void paintAxis(QPainter& painter) const;
    void paintLabel(QPainter& painter, int row, const QString& text) const;
    void paintBar(QPainter& painter, const Bar& bar, const QRectF& box, const QString& text) const;
    void paintRule(QPainter& painter, int hour, Qt::PenStyle style, const QString& text) const;
    void paintJobRows(QPainter& painter) const;
    void paintFreeRow(QPainter& painter) const;
    void paintUnitRows(QPainter& painter) const;

    Rows m_rows;
    SnapshotPtr m_state;
    SnapshotPtr m_colouredAs;
    QString m_title;
    std::vector<Bar> m_bars;
    int m_now = 0;
    int m_target = 0;
    int m_hours = 1;
};

/// Every job of a puzzle runs for whole hours.
int wholeHours(Time time);

} // namespace toroscope
