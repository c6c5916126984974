#pragma once

#include "ui/views/charts/time_axis.h"
#include "ui/views/charts/time_view.h"

namespace toroscope {

/// The scrubber: the whole run, how much of it is simulated, the cursor, and what happens when.
class TimelineBar : public TimeView {
    Q_OBJECT

public:
    explicit TimelineBar(QWidget* parent = nullptr);

    void setBreakTimes(std::vector<Time> times);
    /// Where the track shows that time.
    QPoint pointAt(Time time) const;

    QSize sizeHint() const override;

signals:
    void timeClicked(toroscope::Time time);

protected:
    void refresh(bool newRun) override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    plot::TimeAxis axis() const;
    void fitSpan();
    void drawMarks(QPainter& painter) const;
    QString hoverText(int x) const;
    std::optional<Time> timeForKey(const QKeyEvent& key) const;
    void ask(Time time);

    Time m_from{};
    Time m_to{1};
    Time m_earliestEnd{};
    Time m_simulated{};
    bool m_endKnown = false;
    Time m_handle{}; ///< the cursor, or where it has just been asked to go
    bool m_dragging = false;
    std::vector<Time> m_breakTimes;
};

} // namespace toroscope
