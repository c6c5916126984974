#pragma once

#include "ui/views/scene/scene_options.h"

namespace toroscope {

/// How far the picture has gone from the jobs' level into another.
struct Opening {
    Level level = Level::Jobs;
    double openness = 0;  ///< 0 to 1
    double unfolding = 0; ///< 0 in place, 1 in its own order, 2 rolled up

    bool operator==(const Opening&) const = default;
};

/// Where the options come to rest.
Opening openingFor(const SceneOptions& options);

/// The way from one opening to another: one level folds and closes, and the next opens and unfolds.
class LevelChange {
public:
    LevelChange(const Opening& from, const Opening& to);

    int milliseconds() const { return static_cast<int>(m_length); }
    Opening at(double share) const;

private:
    Opening m_from;
    Opening m_to;
    double m_closing; ///< in milliseconds, as is the length
    double m_length;
};

} // namespace toroscope
