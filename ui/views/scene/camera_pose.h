#pragma once

#include "ui/views/scene/vec3.h"

namespace toroscope {

enum class CameraPreset { Isometric, Front, Right, Top, Flat };

/// Where the camera is, relative to the machine, so that one pose suits any machine and widget.
struct CameraPose {
    double azimuth = 34;   ///< degrees round z, from the front towards the right
    double elevation = 24; ///< degrees above the floor
    double zoom = 1;       ///< at 1 the machine just fills the view
    Vec3 target;           ///< what is at the centre: -1 to 1 from face to face of the machine

    bool operator==(const CameraPose&) const = default;
};

} // namespace toroscope
