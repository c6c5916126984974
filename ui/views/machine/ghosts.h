#pragma once

#include "ui/views/machine/solids.h"
#include "ui/views/machine/viewing.h"
#include "ui/views/picture/subject.h"

namespace toroscope {

/// A reservation or a former place that a large candidate overlaps. Two such would be a tangle, so
/// this one is drawn in a model beside the machine, if there is room. Null if there is none.
const Ghost* ghostAside(const Scene& scene, const Subject& subject);

/// What is laid over the jobs: the debugger's marks, the largest fit and the head's trial. Each
/// kind has its own build, so that several can be read together.
class Ghosts {
public:
    Ghosts(const Scene& scene, const Subject& subject, const Viewing& viewing);

    /// Whether the jobs must turn to glass for them to be seen.
    bool needRoom() const;
    /// A unit that a candidate wants and cannot have.
    bool clashesAt(PartId unit) const { return m_inTheWay.contains(unit); }
    bool isBlocking(const RunningJob& job) const {
        return m_showsMarks && m_subject.isBlockingJob(&job);
    }
    bool isSpare(PartId unit) const;
    bool cover(PartId unit) const;
    int clashes() const { return m_subject.machine().unitsIn(m_inTheWay); }

    /// `opaque` has the units that are already drawn solid.
    void draw(Scene& scene, Solids& solids, PartSet opaque) const;

private:
    SolidLook lookOf(const Ghost& ghost, bool overlaps) const;

    const Subject& m_subject;
    const Viewing& m_viewing;
    bool m_showsMarks;
    std::vector<Ghost> m_ghosts;
    PartSet m_inTheWay;
};

} // namespace toroscope
