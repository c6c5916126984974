#pragma once

#include "ui/views/plot/plot_picture.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// Shows a Plot. Pointing at a point reads it, as do the arrow keys, and a button saves the chart.
class PlotView : public QWidget {
    Q_OBJECT

public:
    /// `name` is the object's, and the file name that saving suggests.
    explicit PlotView(const QString& name, QWidget* parent = nullptr);

    const Plot& plot() const { return m_plot; }
    void setPlot(Plot plot);
    /// With a hint, such as "Click to open this run", points look clickable.
    void setClickHint(const QString& hint) { m_clickHint = hint; }
    /// Where to click for a point; (-1, -1) if it is off the chart.
    QPoint screenPositionOf(int curve, int point) const;
    /// Asks for a size, units and a name, and saves.
    void askToSave();

    QSize sizeHint() const override { return {520, 320}; }
    QSize minimumSizeHint() const override { return {220, 170}; }

signals:
    /// Also on Enter.
    void pointClicked(int curve, int point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const PlotPicture& picture() const;
    void pointAt(std::optional<PlotSpot> spot);
    bool has(PlotSpot spot) const;
    bool looksClickable(PlotSpot spot) const;

    Plot m_plot;
    QString m_clickHint;
    std::optional<PlotSpot> m_spot;
    QToolButton* m_save;
    mutable std::optional<PlotPicture> m_picture; ///< kept, since laying it out is slow
    mutable std::pair<QSize, QFont> m_pictureFor;
};

} // namespace toroscope
