#pragma once

#include <QJsonArray>

namespace toroscope {

struct Album;

struct ThinnedAlbum {
    QJsonArray scenes;
    QJsonArray pictures; ///< in base64; empty for one that no scene now uses
};

/// The album's scenes, with as many of its animations' frames as let the pictures fit in that many
/// bytes. An allocation keeps all its steps, and an animation at least a third of its frames, so
/// they may still not fit.
ThinnedAlbum thinnedToFit(const Album& album, qsizetype bytes);

} // namespace toroscope
