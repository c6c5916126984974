#pragma once

#include "ui/views/charts/gantt_picture.h"
#include "ui/views/charts/plan_marks.h"
#include "ui/views/charts/time_view.h"
#include "ui/widgets/qt_classes.h"

namespace toroscope {

class PlanFinder;
class Selection;

/// Units against time, in job colours. It keeps the cursor in view until it is moved away from it.
/// Right of the cursor are what will happen, or what the scheduler plans, or some of both.
class GanttView : public TimeView {
    Q_OBJECT

public:
    explicit GanttView(Selection* selection, QWidget* parent = nullptr);

    /// The first and last times in view.
    std::pair<Time, Time> visibleTimes() const { return {m_window.from, m_window.to}; }
    /// What the user has zoomed or dragged to; a part that is empty is as the chart chooses.
    struct Zoom {
        std::optional<std::pair<Time, Time>> times;
        std::optional<std::pair<double, double>> rows;
    };
    Zoom zoom() const;
    /// For the last snapshots, whenever the chart catches up with them.
    void setZoom(const Zoom& zoom);
    /// What the debugger says of the selected job: where it would fit, and who is in its way.
    void setMarks(Marks marks);
    /// Null unless the scheduler plans, and its plan has been worked out.
    const plot::GanttPlan* plan() const;
    /// Goes back to showing the plan as is usual for the scheduler.
    void resetPlanChoice();
    void setPlanChoosable(bool choosable);

    /// Where that unit is drawn at that time.
    QPoint pointAt(PartId unit, Time time) const;
    /// Without its button, and on a vector device as shapes.
    void paintChart(QPainter& painter, std::optional<TimeUnit> unit = {});

    QSize sizeHint() const override { return {760, 170}; }
    QSize minimumSizeHint() const override { return {300, 96}; }

signals:
    void timeClicked(toroscope::Time time);

protected:
    void refresh(bool newRun) override;
    void finishInForeground() override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Press {
        QPoint point;
        plot::GanttWindow window;
        bool onAxis = false;
        bool moved = false;
    };

    void beginRun();
    void followPlan();
    bool showsPlanAlone() const;
    std::optional<plot::PlanDrawing> planDrawing() const;
    Time usualSpan() const;
    void paintRun(QPainter& painter);
    void showZoom(const Zoom& zoom);
    void layOut();
    void showTimes(Time from, Time span);
    void showRows(double first, double count);
    void keepCursorInView();
    void followIfCursorInView();
    void revealSelectedJob();
    void followSelection();
    const plot::GanttPicture& picture();
    void paintFineBody(QPainter& painter);
    /// The selected job is drawn larger than life, and comes first.
    plot::GanttPicture::Spot spotAt(QPoint point);
    QString hoverText(QPoint point);

    Selection* m_selection;
    QToolButton* m_backToCursor;
    QCheckBox* m_planAlone;
    PlanFinder* m_planFinder;
    Marks m_marks;
    std::string_view m_scheduler; ///< for which the box was last set
    bool m_plans = false;
    Time m_plannedUntil{}; ///< the furthest that any plan of this run has reached
    std::optional<JobId> m_job;
    std::shared_ptr<const Machine> m_machine;
    QString m_widestLabel;
    plot::UnitRows m_rows;
    plot::GanttWindow m_window;
    Time m_runFrom{};
    Time m_earliestEnd{};
    Time m_pictureUntil{}; ///< how much of the run the picture knew
    std::optional<Zoom> m_zoomDue;
    bool m_timesChosen = false; ///< by the user
    bool m_following = true;
    bool m_jobToReveal = false;
    std::optional<plot::GanttPicture> m_picture;
    std::optional<plot::GanttPicture> m_finePicture; ///< the same, in a fine screen's own pixels
    std::optional<Press> m_press;
};

} // namespace toroscope
