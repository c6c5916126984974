#pragma once

#include "ui/views/charts/chart_scene.h"
#include "ui/views/charts/strip_data.h"
#include "ui/views/charts/time_axis.h"

namespace toroscope::plot {

/// One chart of the strip: a heading, a plot over the strip's time axis, and the marks on it.
class ChartPane {
public:
    /// `data` must outlive this.
    ChartPane(const StripData& data, QString title, QString meaning);
    virtual ~ChartPane() = default;

    /// The painter has the label font.
    void draw(QPainter& painter, const QRect& frame);
    /// As last drawn.
    const QRect& frame() const { return m_frame; }
    const TimeAxis& axis() const { return m_axis; }
    /// Whether the point is on the plot, or on the marks and labels along it.
    bool isOnAxis(QPoint point) const;
    /// Rich text; empty when there is nothing to say.
    virtual QString hoverText(QPoint point) const;
    /// The class of idle time that is drawn or named there, if it is one that blame explains.
    virtual std::optional<Capacity> blamedClassAt(QPoint /*point*/) const { return std::nullopt; }
    /// What the pane needs at its right, beside the plot.
    virtual int legendWidth(const QFontMetrics& /*metrics*/) const { return 0; }

protected:
    /// An entry in the heading: a mark, a name that may be cut short, and a figure.
    struct Key {
        enum class Mark { None, Line, Block, Cross };
        Mark mark = Mark::None;
        QColor colour;
        QString name;
        QString figure;
        QString meaning; ///< rich text
    };

    const StripData& data() const { return m_data; }
    /// Ticks from 0 to `top`.
    ChartAxis scale(const QPainter& painter, double top,
                    const std::function<QString(double)>& label) const;
    /// Fills all of the plot's area, or a band of it. The lowest band has the time axis.
    void drawChart(QPainter& painter, ChartScene& chart, const QRect& band,
                   const std::vector<Curve>& curves, const ChartAxis& y) const;
    /// A row of the hover text's table, with a cell for each run's bin at that time.
    QString rowAt(Time time, const QString& heading,
                  const std::function<QString(const ChartedRun&, std::size_t)>& cell) const;

    virtual int scaleWidth(const QFontMetrics& metrics) const;
    /// One for each run, when there are two.
    virtual std::vector<Key> keys() const = 0;
    /// Follow the keys, where there is room.
    virtual std::vector<Key> notes() const { return {}; }
    virtual void drawPlot(QPainter& painter) = 0;
    /// Drawn last, so that nothing fades them.
    virtual void drawCaptions(QPainter& /*painter*/) {}
    /// Rows of the hover text's table, with a cell for each run.
    virtual QString valuesAt(Time time) const = 0;

private:
    void drawHeading(QPainter& painter) const;
    void drawKeys(QPainter& painter, const std::vector<Key>& entries, QRect& room) const;
    void drawSelectedJob(QPainter& painter) const;

    const StripData& m_data;
    QString m_title;
    QString m_meaning;
    mutable std::vector<std::pair<QRect, QString>> m_keyMeanings; ///< as last drawn
    QRect m_frame;
    TimeAxis m_axis;
};

} // namespace toroscope::plot
