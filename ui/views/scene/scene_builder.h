#pragma once

#include "ui/views/picture/subject.h"
#include "ui/views/scene/scene.h"

namespace toroscope {

/// How the user is looking at the subject.
struct Viewing {
    SceneOptions options;
    CameraPose pose;
    QSizeF viewport;
    double ringBlend = 0; ///< 0 in physical order, 1 in ring order
    bool pickingByHand = false;
};

/// With `moving`, detail that would be slow to render is left out.
Scene buildScene(const Subject& subject, const Viewing& viewing, bool moving);

} // namespace toroscope
