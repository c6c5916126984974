#pragma once

#include "ui/views/machine/opening.h"
#include "ui/views/machine/trial.h"
#include "ui/views/machine/turnover.h"
#include "ui/views/scene/camera_pose.h"
#include "ui/views/scene/scene_options.h"

#include <QFont>
#include <QSizeF>

#include <algorithm>

namespace toroscope {

/// How the user is looking at the subject, and how far each movement has got, from 0 to 1.
struct Viewing {
    SceneOptions options;
    CameraPose pose;
    QSizeF viewport;
    QFont font;
    bool pickingByHand = false;
    PartId unit = 0; ///< that of the unit's level

    Opening opening;
    double ringBlend = 0;
    double freeness = 0; ///< of the change to free space
    double trialApart = 0;
    double cut = 1; ///< of opening the machine up to a failed part
    double rewired = 1;
    Turnover turnover;

    std::optional<Trial> trial;
};

/// 0 until `from` and 1 from `to`, starting and stopping gently.
inline double eased(double value, double from = 0, double to = 1) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

} // namespace toroscope
