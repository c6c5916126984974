#include "ui/shell/handout/thinning.h"

#include "ui/shell/handout/album.h"

#include <algorithm>
#include <set>

namespace toroscope {
namespace {

QJsonObject withShareOfFrames(QJsonObject scene, double share) {
    if (!scene.contains("motion") || scene.value("motion") == "steps") return scene;
    const QJsonArray frames = scene.value("frames").toArray();
    const int last = static_cast<int>(frames.size()) - 1;
    const int gaps = std::max(qRound(last * share), 1);
    QJsonArray kept;
    QJsonArray clocks;
    for (int gap = 0; gap <= gaps; ++gap) {
        const int frame = qRound(1.0 * gap * last / gaps);
        kept << frames[frame];
        clocks << scene.value("clocks")[frame].toString();
    }
    scene["frames"] = kept;
    scene["clocks"] = clocks;
    scene["rest"] = scene.value("rest") == 0 ? 0 : gaps; // at one end or the other
    scene["frameMs"] = scene.value("frameMs").toInt() * last / gaps;
    return scene;
}

std::set<int> picturesUsedBy(const QJsonArray& scenes, const Album& album) {
    std::set<int> used;
    for (const QJsonValue scene : scenes)
        for (const QJsonValue frame : scene["frames"].toArray())
            for (const QJsonValue figure : frame.toArray())
                for (const QJsonValue block : figure.toArray())
                    used.insert({album.blocks[block]["picture"].toInt(-1),
                                 album.blocks[block]["patch"].toInt(-1)});
    used.erase(-1);
    return used;
}

} // namespace

ThinnedAlbum thinnedToFit(const Album& album, qsizetype bytes) {
    ThinnedAlbum thinned;
    std::set<int> used;
    for (const double share : {1.0, 0.8, 0.65, 0.5, 0.4, 0.33}) {
        thinned.scenes = {};
        for (const QJsonValue scene : album.scenes.all())
            thinned.scenes << withShareOfFrames(scene.toObject(), share);
        used = picturesUsedBy(thinned.scenes, album);
        qsizetype total = 0;
        for (const int picture : used)
            total += album.pngs()[picture].size() * 4 / 3;
        if (total <= bytes) break;
    }
    for (int picture = 0; const QByteArray& png : album.pngs())
        thinned.pictures << QString::fromLatin1(used.contains(picture++) ? png.toBase64() : "");
    return thinned;
}

} // namespace toroscope
