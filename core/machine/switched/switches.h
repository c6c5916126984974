#pragma once

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"

namespace toroscope {

/// One of a switch's ports: a face of its unit, or the end of a link.
struct Port {
    enum class Kind : std::uint8_t { MinusFace, PlusFace, Link };

    Kind kind;
    int link = -1; ///< index into Line::links

    bool operator==(const Port&) const = default;
};

/// An internal connection of the switch at `position` on some line.
struct Connection {
    int position;
    Port from;
    Port to;

    bool passesThrough() const {
        return from.kind == Port::Kind::Link && to.kind == Port::Kind::Link;
    }
};

/// The switch settings that realise `placement` on `line`, in the order that a message meets them:
/// out of each unit's + face and into the next one's − face. Empty if the line is not the
/// placement's, or if it holds no links there (a ghost that could not be wired).
std::vector<Connection> connectionsOn(const Machine& machine, const Placement& placement,
                                      LineId line);

} // namespace toroscope
