#pragma once

#include "core/engine/snapshot.h"
#include "core/machine/pod/slice.h"

#include <QString>

namespace toroscope {

QString axisLetter(int axis);
QString withCapital(const QString& text);
/// Whether the wrap-arounds of that axis lead to other rows.
bool isTwistedAlong(const pod::Slice& slice, int axis);
/// "4×4×8"; empty for chips that are no slice.
QString sliceSidesCaption(const Placement& placement);
/// "4×4×8 twisted torus", or "12 chips".
QString sliceCaption(const Placement& placement);
/// What the failed switches cost every torus.
QString lostLinksSentence(const Snapshot& snapshot);
/// The allocator pretends that there are no switches.
bool needsFixedBoxes(const Snapshot& snapshot);

/// What only a pod can say of a part, each line after a line break.
QString podHoverDetail(const Snapshot& snapshot, PartId part);
/// For Details: a chip's links, a link's ends, or a switch's circuits.
QString podPartHtml(const Snapshot& snapshot, PartId part, std::optional<PartId> secondNode);

} // namespace toroscope
