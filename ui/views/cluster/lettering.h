#pragma once

#include "ui/views/cluster/cluster_layout.h"
#include "ui/views/machine/scene.h"

#include <QFontMetricsF>

#include <vector>

namespace toroscope {

/// Adds labels to a scene, and leaves out any that is out of sight or would touch an earlier one.
class ClusterLettering {
public:
    ClusterLettering(Scene& scene, const QFont& font);

    double usualSize() const { return m_scene.textSize(); }
    /// Nothing smaller can be read.
    double leastSize() const;
    double widthOf(const QString& text, double size, bool bold) const;
    /// The largest size up to `most` at which the text fits; 0 if that is too small to read.
    double sizeToFit(const QString& text, QSizeF room, double most, bool bold) const;
    /// Keeps other labels off the box. False if one is there already.
    bool claim(const QRectF& box);
    bool write(const SceneLabel& label);
    /// In the middle of the box. Where the longest of the set would not fit, all lose their stem.
    bool writeName(const QString& name, const NameSet& set, const QRectF& box, double most,
                   const QColor& colour, bool bold);

private:
    Scene& m_scene;
    QFontMetricsF m_plain;
    QFontMetricsF m_bold;
    std::vector<QRectF> m_taken;
};

} // namespace toroscope
