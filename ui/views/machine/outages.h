#pragma once

#include "ui/views/machine/scene.h"
#include "ui/views/picture/subject.h"

#include <optional>

namespace toroscope {

/// The corner of the machine that is taken away to show a failed part: all that stands between the
/// part and the eye.
class Cutaway {
public:
    /// Takes nothing unless the selected part is down or draining.
    Cutaway(const Scene& scene, const Subject& subject);

    bool takes(PartId unit) const;

private:
    const Scene& m_scene;
    std::optional<PartId> m_part;
    Vec3 m_corner;
};

/// Draws the failed links that can be seen, and signs the units that drain. What is hidden gets a
/// card beside the machine, and no sign on whatever stands in front. Call it after the solids.
/// In a `busy` picture, only those that are selected or in the way are drawn. Returns how many were
/// not.
int drawOutages(Scene& scene, const Subject& subject, const Cutaway& cutaway, bool busy);

/// Names the selected outage, or the only few, wherever they have been signed.
void nameOutages(Scene& scene, const Subject& subject);

} // namespace toroscope
