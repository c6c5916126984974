#pragma once

#include "ui/model/palette.h"
#include "ui/views/scene/vec3.h"

#include <QString>

#include <cstdint>
#include <functional>
#include <vector>

// Any graph of switches and links with places for them, as plain data.

namespace toroscope {

struct DrawnNode {
    Vec3 at;
    QColor colour = colours().freeUnit;
    double radius = 0.25; ///< where neighbours are about 1 apart
    bool square = false;  ///< a pure switch
    bool chosen = false;  ///< ringed, and drawn over all else
};

struct DrawnLink {
    /// All but `Plain` are drawn over the rest, and however crowded the picture is.
    enum class Look : std::uint8_t { Plain, Raised, Failed };

    int a;
    int b;
    Vec3 bow{}; ///< how far its middle stands off the straight line
    QColor colour = colours().freeLink;
    double width = 1.3; ///< pixels; less in a crowd
    Look look = Look::Plain;
    /// In place of a bow, an S: the link leaves `a` in this direction, and reaches `b` in it too.
    Vec3 swing{};

    bool isStraight() const { return bow == Vec3() && swing == Vec3(); }
};

struct GraphPart {
    enum class Kind : std::uint8_t { Node, Link };

    Kind kind;
    int index;

    bool operator==(const GraphPart&) const = default;
};

struct GraphDrawing {
    std::vector<DrawnNode> nodes;
    std::vector<DrawnLink> links;
    bool flat = false; ///< in the x–z plane: it is panned, and never turned
    QString key;       ///< rich text, for below a picture that is saved
    QString notice;    ///< said in place of the picture, if there are no nodes
    /// Written on the nodes, when there is room. Plain text, as is the hover text.
    std::function<QString(int node)> labelOf;
    std::function<QString(GraphPart part)> hoverTextOf;
};

} // namespace toroscope
