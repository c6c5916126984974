#pragma once

#include "core/engine/flit/lone_message.h"

#include <QWidget>

namespace toroscope {

/// One message's flits on their route and, below it, which flit is on which link in each cycle.
class JourneyView : public QWidget {
    Q_OBJECT

public:
    JourneyView(const QString& name, flit::Switching switching);

    /// The diagram reaches down to `lastCycle`, so that two of them share a scale.
    void setJourney(flit::Journey journey, int lastCycle);
    void setCycle(double cycle);
    /// How many flits each node holds whole, from the source on.
    std::vector<int> flitsAtNodes() const;
    QPoint screenPositionOf(int cycle) const;

    QSize minimumSizeHint() const override { return {260, 260}; }

signals:
    void cycleChosen(int cycle);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Each node has the same grid of places for flits.
    struct Shelves {
        double side = 0;
        int columns = 1;
    };

    int hops() const { return static_cast<int>(m_journey.departures.size()); }
    int flits() const { return static_cast<int>(m_journey.departures.front().size()); }
    /// In hops from the source.
    double progressOf(int number) const;
    int placesAt(int node) const;
    Shelves shelves() const;
    QRectF placeOf(int node, int number, const Shelves& shelves) const;
    QRectF diagram() const;
    double xOf(int node) const;
    double yOf(double cycle) const;

    void paintFlit(QPainter& painter, const QRectF& box, int number, bool pale) const;
    void paintRoute(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintDiagram(QPainter& painter) const;

    bool m_hasHeader;
    flit::Journey m_journey;
    int m_lastCycle = 1;
    double m_cycle = 0;
};

} // namespace toroscope
