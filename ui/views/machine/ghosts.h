#pragma once

#include "ui/views/machine/solids.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// What is laid over the jobs: the debugger's marks, the largest fit and the head's trial. Each
/// kind has its own build, so that several can be read together.
class Ghosts {
public:
    Ghosts(const Subject& subject, const Viewing& viewing);

    /// Whether the jobs must turn to glass for them to be seen.
    bool needRoom() const;
    /// A unit that a candidate wants and cannot have.
    bool clashesAt(PartId unit) const { return m_inTheWay.contains(unit); }
    bool isSpare(PartId unit) const;
    bool cover(PartId unit) const;
    int clashes() const { return m_subject.machine().unitsIn(m_inTheWay); }

    /// `opaque` has the units that are already drawn solid.
    void draw(Scene& scene, Solids& solids, PartSet opaque) const;

private:
    SolidLook lookOf(const Ghost& ghost, bool overlaps) const;

    const Subject& m_subject;
    const Viewing& m_viewing;
    std::vector<Ghost> m_ghosts;
    PartSet m_inTheWay;
};

} // namespace toroscope
