#pragma once

#include "core/engine/snapshot.h"

#include <QWidget>

namespace toroscope {

/// A card for each job of a puzzle, in queue order: its shape, its length, and how it stands.
class QueueStrip : public QWidget {
public:
    using QWidget::QWidget;

    void present(SnapshotPtr snapshot, std::optional<JobId> next);
    QSize sizeHint() const override { return {700, 7 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintJob(QPainter& painter, const QRectF& card, JobId job) const;

    SnapshotPtr m_snapshot;
    std::optional<JobId> m_next;
};

} // namespace toroscope
