#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene_options.h"

namespace toroscope {

class LinkLoads;

/// A node of higher rank shows through those of lower, however deep in its block it lies.
namespace ranks {
inline constexpr int kHollow = 0; ///< left out of a solid block
inline constexpr int kBody = 1;
inline constexpr int kEmphasis = 2; ///< and one more for each further step of a scale
inline constexpr int kGhost = 14;   ///< and up to two more
inline constexpr int kOutage = 17;
} // namespace ranks

inline constexpr int kScaleSteps = 10;

struct NodeLook {
    QRgb colour = 0;
    int rank = ranks::kHollow;
    double size = 0; ///< of a cube that stands alone; at 0 it is neither drawn nor picked
    bool hatched = false;
    bool operator==(const NodeLook&) const = default;
};

/// How each node is drawn, wherever the camera is.
class NodeLooks {
public:
    NodeLooks(int nodes, const NodeLook& look) : m_kinds{look}, m_kindOf(nodes) {}

    const std::vector<NodeLook>& kinds() const { return m_kinds; }
    std::uint8_t kindOf(PartId node) const { return m_kindOf[node]; }
    const NodeLook& of(PartId node) const { return m_kinds[m_kindOf[node]]; }

    std::uint8_t kindFor(const NodeLook& look);
    void set(PartId node, std::uint8_t kind) { m_kindOf[node] = kind; }
    /// Links among the parts are passed over.
    void paint(const PartList& parts, const NodeLook& look);

    /// Its colours are read off a scale.
    bool graded = false;

private:
    std::vector<NodeLook> m_kinds;
    std::vector<std::uint8_t> m_kindOf;
};

/// From 0 for nothing at all, to kScaleSteps.
int scaleStepOf(double share);
NodeLook ghostLook(Ghost::Kind kind);
/// The nodes of the ghost that are drawn.
PartList shownNodesOf(const Ghost& ghost, const Subject& subject);
/// In its own colour. It recedes when something else is the subject, and isolation may hide it.
NodeLook jobLook(const Subject& subject, const SceneOptions& options, const RunningJob& job);
/// By job, or by the subject's heat, or by `loads` unless that is null.
NodeLooks looksOf(const Subject& subject, const SceneOptions& options, const LinkLoads* loads);

} // namespace toroscope
