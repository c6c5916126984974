#pragma once

#include "ui/views/scene/camera.h"

#include <QRectF>

#include <array>
#include <cstdint>
#include <vector>

namespace toroscope {

/// Of two things at one place in the picture, the higher rank gets the click and the label.
enum class Prominence : std::uint8_t { Nothing, Glass, Solid, Over };

/// A coarse copy of the picture that knows what is in front at each place.
class CoverMap {
public:
    /// The roomiest place of a region, for a line of text.
    struct Spot {
        QPointF at;
        double halfWidth = 0; ///< of an ellipse that is twice as wide as high
    };

    CoverMap() = default;
    CoverMap(const Camera& camera, QSizeF viewport);

    /// A parallelogram that reaches `u` and `v` each way. `region` is −1 for none.
    void addFace(const Vec3& centre, const Vec3& u, const Vec3& v, Prominence rank, int region);
    /// Keeps callouts off a line, and hides nothing.
    void reserve(QPointF from, QPointF to);

    /// Keeps labels off a square.
    void blot(QPointF middle, double radius);

    bool hides(const Vec3& point) const;
    bool isClearAt(QPointF pixel) const;
    /// How much of the box has anything in it, from 0 to 1.
    double shareTaken(const QRectF& box) const;
    /// One more than the highest so far.
    int regions() const { return m_regions; }
    /// For each of `count` groups of `merged` regions, from region `first` on.
    std::vector<Spot> spots(int first, int count, int merged) const;

private:
    struct Place {
        float nearness = 0;
        std::int32_t region = -1;
        Prominence rank = Prominence::Nothing;
        bool taken = false;
    };

    /// −1 outside the picture.
    int indexAt(QPointF pixel) const;

    Camera m_camera;
    double m_step = 1;
    int m_columns = 0;
    int m_rows = 0;
    int m_regions = 0;
    std::vector<Place> m_places;
};

} // namespace toroscope
