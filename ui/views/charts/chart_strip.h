#pragma once

#include "ui/views/charts/strip_data.h"

#include <QPixmap>

namespace toroscope {

class Selection;

namespace plot {
class ChartPane;
}

/// Utilization, the queue, where the machine went and fragmentation, over time. They stand side by
/// side, or in rows where it is narrow.
class ChartStrip : public TimeView {
    Q_OBJECT

public:
    enum class Chart { Utilization, Queue, Fragmentation, Capacity };

    explicit ChartStrip(Selection* selection, QWidget* parent = nullptr);
    ~ChartStrip() override;

    /// What to call the two runs while there are two.
    void setRunNames(const QString& shown, const QString& other);
    void setFragmentationShown(bool shown);
    /// Whether a click on idle time that blame explains gives `blameWanted`.
    void setBlameOffered(bool offered) { m_offersBlame = offered; }
    /// Where a chart shows that time, halfway up, as last painted.
    QPoint pointAt(Chart chart, Time time) const;
    bool shows(Chart chart) const { return chart != Chart::Fragmentation || m_fragmentationShown; }
    const plot::StripData& chartedData() const { return m_data; }
    /// For an export: one chart, or all that are shown.
    void paintCharts(QPainter& painter, const QRect& bounds, std::optional<Chart> only);

    QSize sizeHint() const override { return {570, 200}; }
    QSize minimumSizeHint() const override { return {300, 40}; }

signals:
    void timeClicked(toroscope::Time time);
    void blameWanted(toroscope::Capacity idle);

protected:
    void refresh(bool newRun) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    using Rows = std::vector<std::vector<plot::ChartPane*>>;

    std::vector<plot::ChartPane*> visiblePanes() const;
    /// Where it is both narrow and low, "Where the machine went" is left out.
    Rows rowsFor(QSize room) const;
    std::vector<plot::ChartPane*> panesOnScreen() const;
    const plot::ChartPane* paneAt(QPoint point) const;
    std::optional<Capacity> blamedClassAt(QPoint point) const;
    void followSelection();
    void redraw();
    void drawPicture();
    void drawPanes(QPainter& painter, const QRect& bounds,
                   const std::vector<plot::ChartPane*>& panes) const;
    void setPointedTime(std::optional<Time> time);

    Selection* m_selection;
    plot::StripData m_data;
    std::array<QString, 2> m_names{"this run", "other run"};
    std::array<std::unique_ptr<plot::ChartPane>, 4> m_panes; ///< by Chart
    bool m_fragmentationShown = false;
    QPixmap m_picture; ///< kept, so that following the pointer costs a copy
    bool m_pictureStale = true;
    std::optional<Time> m_pointed;
    const plot::ChartPane* m_dragged = nullptr;
    bool m_offersBlame = false;
    std::optional<std::pair<QPoint, Capacity>> m_pressedOnIdle;
};

} // namespace toroscope
