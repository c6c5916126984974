#include "ui/features/puzzle/queue_strip.h"

#include "core/machine/names.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

#include <QPainter>

namespace toroscope {
namespace {

/// Layers are set back one behind another.
void paintShapeOfJob(QPainter& painter, const QRectF& room, const Dims& shape,
                     const QColor& colour) {
    const double cell = std::min(room.width() / 5.5, room.height() / 3.6);
    const double setBack = cell * 0.35;
    const QPointF corner = room.center() - QPointF(shape[0] * cell + (shape[2] - 1) * setBack,
                                                   shape[1] * cell - (shape[2] - 1) * setBack) /
                                               2;
    painter.setPen(colours().paper);
    for (int z = shape[2] - 1; z >= 0; --z) {
        painter.setBrush(colour.darker(100 + 25 * z));
        for (int y = 0; y < shape[1]; ++y)
            for (int x = 0; x < shape[0]; ++x)
                painter.drawRect(QRectF(corner.x() + x * cell + z * setBack,
                                        corner.y() + y * cell - z * setBack, cell, cell));
    }
}

} // namespace

void QueueStrip::present(SnapshotPtr snapshot, std::optional<JobId> next) {
    m_snapshot = std::move(snapshot);
    m_next = next;
    QStringList jobs;
    for (std::size_t job = 0; job < m_snapshot->workload().jobs.size(); ++job) {
        const Job& spec = m_snapshot->workload().jobs[job];
        const Request& request = m_snapshot->workload().requestOf(static_cast<JobId>(job));
        jobs << qText("Job " + spec.name + ", " + requestText(request) + ", " + spanText(spec.run));
    }
    setAccessibleName("The queue");
    setAccessibleDescription(jobs.join(". "));
    update();
}

void QueueStrip::paintEvent(QPaintEvent* /*event*/) {
    if (!m_snapshot) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::size_t jobs = m_snapshot->workload().jobs.size();
    const double pitch = static_cast<double>(width()) / jobs;
    for (std::size_t job = 0; job < jobs; ++job)
        paintJob(painter, QRectF(job * pitch, 0, pitch, height()).adjusted(3, 2, -3, -2),
                 static_cast<JobId>(job));
}

void QueueStrip::paintJob(QPainter& painter, const QRectF& card, JobId job) const {
    const Job& spec = m_snapshot->workload()[job];
    const Request& request = m_snapshot->workload().requestOf(job);
    const RunningJob* running = m_snapshot->find(job);
    const bool done = running == nullptr && (!m_next || job < *m_next);
    painter.setOpacity(done ? 0.4 : 1);
    painter.setPen(job == m_next ? QPen(colours().ink, 2.5) : QPen(colours().rule, 1));
    painter.setBrush(running != nullptr ? mixed(colours().paper, jobColour(*m_snapshot, job), 0.15)
                                        : colours().paper);
    painter.drawRoundedRect(card, 5, 5);

    const double line = fontMetrics().height();
    paintShapeOfJob(painter, card.adjusted(4, line + 4, -4, -2 * line - 4), request.shape,
                    jobColour(*m_snapshot, job));
    const QRectF text = card.adjusted(2, 3, -2, -3);
    painter.setPen(colours().ink);
    painter.drawText(text, Qt::AlignHCenter | Qt::AlignTop,
                     qText(request.shape[2] > 1 ? spec.name + ": " + dimsText(request.shape, "×")
                                                : "Job " + spec.name));
    const std::string state = done ? "done"
                              : running != nullptr
                                  ? spanText(running->end - m_snapshot->time) + " left"
                              : job == m_next ? "your turn"
                                              : "waiting";
    painter.drawText(text, Qt::AlignHCenter | Qt::AlignBottom,
                     qText(spanText(spec.run) + ", " + std::string(topologyName(request.topology)) +
                           '\n' + state));
}

} // namespace toroscope
