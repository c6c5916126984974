#pragma once

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"

#include <optional>

class QKeyEvent;

namespace toroscope {

/// What the keys may aim at.
struct AimRange {
    const Machine& machine;
    std::optional<LineId> line; ///< the only one in the picture
    bool unitsOnly = false;
};

/// The unit that the keys point at, or one of its links. It goes by coordinates, so reaches parts
/// that others hide, and holds for any machine.
class PartAim {
public:
    PartAim(const AimRange& range, PartId part);

    PartId unit(const AimRange& range) const;
    PartId part(const AimRange& range) const;

    static bool isMovedBy(const AimRange& range, const QKeyEvent& key);
    /// Left and Right go along the first axis, Up and Down the second, and the Page keys the third
    /// or that of a digit. N goes round the unit's links, as do Up and Down on a line.
    void move(const AimRange& range, const QKeyEvent& key);

private:
    void stepAlong(const AimRange& range, int slot, int step);
    void stepLink(const AimRange& range, int step);

    PartId m_unit = 0;
    int m_link = 0; ///< from 1; 0 for the unit itself
    int m_pageSlot = 2;
};

} // namespace toroscope
