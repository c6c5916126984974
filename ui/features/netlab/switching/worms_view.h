#pragma once

#include "core/engine/flit/traffic_setup.h"
#include "core/machine/switched/lines.h"

#include <QWidget>

namespace toroscope {

/// The worms in a square mesh or torus at one cycle. Each link has a lane for each virtual channel,
/// on the right of the way that it goes, and the flits in a buffer queue up at the lane's far end.
class WormsView : public QWidget {
    Q_OBJECT

public:
    WormsView();

    void setNetwork(const flit::TrafficSetup& setup);
    void setWorms(std::vector<flit::WormView> worms, std::optional<flit::Deadlock> deadlock);
    const std::vector<flit::WormView>& worms() const { return m_worms; }
    const std::optional<flit::Deadlock>& deadlock() const { return m_deadlock; }
    /// A point on the foremost flits of a worm; (-1, -1) if it has none on a link.
    QPoint screenPositionOf(flit::Tag worm) const;

    QSize minimumSizeHint() const override { return {300, 300}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// One worm's flits in one buffer, from and to a share of the lane's length.
    struct Stretch {
        const flit::WormView* worm;
        flit::WormSegment segment;
        double from;
        double to;
    };

    double pitch() const;
    /// One line, or two in a narrow view.
    double keyHeight() const;
    double nodeRadius() const;
    double laneWidth() const;
    QPointF centreOf(PartId node) const;
    /// A ring's closing link leaves at one edge and comes in at the other, so it may be two lines.
    /// With no channel, they run down the middle of the link.
    QList<QLineF> linesOf(DirectedLink link, std::optional<int> channel, double from = 0,
                          double to = 1) const;
    const flit::WormView* wormAt(QPointF point) const;
    bool isFaded(const flit::WormView& worm) const;
    QString descriptionOf(const flit::WormView& worm) const;

    void paintPattern(QPainter& painter) const;
    void paintNetwork(QPainter& painter) const;
    void paintWorms(QPainter& painter) const;
    void paintNodes(QPainter& painter) const;
    void paintDeadlockedNumbers(QPainter& painter) const;
    void paintKey(QPainter& painter) const;

    flit::TrafficSetup m_setup;
    Grid m_grid = m_setup.grid();
    std::vector<DirectedLink> m_busiest; ///< under the pattern; none if they are not few
    std::vector<flit::WormView> m_worms;
    std::vector<Stretch> m_stretches;
    std::optional<flit::Deadlock> m_deadlock;
    const flit::WormView* m_pointedAt = nullptr;
    double m_keyWidth = 0;
};

} // namespace toroscope
