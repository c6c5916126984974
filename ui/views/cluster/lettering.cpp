#include "ui/views/cluster/lettering.h"

#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

constexpr double kMeasuredSize = 12;

} // namespace

ClusterLettering::ClusterLettering(Scene& scene, const QFont& font)
    : m_scene(scene), m_plain(sizedFont(font, kMeasuredSize)),
      m_bold(sizedFont(font, kMeasuredSize, true)) {}

double ClusterLettering::leastSize() const {
    return std::floor(9 * letteringScale());
}

double ClusterLettering::widthOf(const QString& text, double size, bool bold) const {
    return (bold ? m_bold : m_plain).horizontalAdvance(text) * size / kMeasuredSize;
}

double ClusterLettering::sizeToFit(const QString& text, QSizeF room, double most, bool bold) const {
    // Measuring is slow, and on a large cluster nearly nothing fits.
    if (text.isEmpty() || room.height() < leastSize() ||
        room.width() < 0.4 * leastSize() * text.size())
        return 0;
    const double size = std::floor(
        std::min({std::round(most), room.height(), room.width() / widthOf(text, 1, bold)}));
    return size < leastSize() ? 0 : size;
}

bool ClusterLettering::claim(const QRectF& box) {
    if (!box.intersects({{}, m_scene.viewport}) ||
        std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(box); }))
        return false;
    m_taken.push_back(box);
    return true;
}

bool ClusterLettering::write(const SceneLabel& label) {
    QRectF box(0, 0, widthOf(label.text, label.size, label.bold), label.size * 0.95);
    box.moveCenter(label.at);
    if (!claim(box)) return false;
    m_scene.labels.push_back(label);
    m_scene.cover.reserve({box.left(), label.at.y()}, {box.right(), label.at.y()});
    return true;
}

bool ClusterLettering::writeName(const QString& name, const NameSet& set, const QRectF& box,
                                 double most, const QColor& colour, bool bold) {
    if (!box.intersects({{}, m_scene.viewport})) return false;
    for (const qsizetype cut : {qsizetype{0}, std::min(set.stem, name.size() - 1)}) {
        const QString lead = cut > 8 || (cut > 0 && name.at(cut - 1).isDigit()) ? "…" : "";
        const QString text = lead + name.mid(cut);
        const QString padded = text + QString(set.longest - name.size(), '0');
        if (const double size = sizeToFit(padded, box.size(), most, bold); size > 0)
            return write({box.center(), text, size, colour, bold});
    }
    return false;
}

} // namespace toroscope
