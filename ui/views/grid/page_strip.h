#pragma once

#include <QRectF>

class QPainter;

namespace toroscope {

class Subject;
struct GridContent;
struct GridScene;

/// The band above the machine while paging is stepped through: the job's pages on the left, and
/// the free page list on the right.
class PageStrip {
public:
    static double height();

    /// The content must have a step of paging.
    PageStrip(const GridScene& scene, const Subject& subject, const GridContent& content);

    /// From the first page of the list to its place in the machine. It goes under the labels.
    void paintPointer(QPainter& painter) const;
    /// The page that this step moves has come `travelled` of its way, from 0 to 1.
    void paint(QPainter& painter, double travelled) const;

private:
    QRectF chipAt(double left, double place) const;
    void paintHeld(QPainter& painter, bool arrived) const;
    void paintList(QPainter& painter, double travelled) const;
    void paintTraveller(QPainter& painter, double travelled) const;

    const GridScene& m_scene;
    const Subject& m_subject;
    const GridContent& m_content;
    QRectF m_band;
    QSizeF m_chip;
    double m_listLeft;
};

} // namespace toroscope
