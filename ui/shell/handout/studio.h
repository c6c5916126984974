#pragma once

#include "core/machine/parts.h"

#include <QImage>
#include <QJsonObject>
#include <QObject>
#include <QTimer>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace toroscope {

class CyclePlayer;
class JobKey;
class Transcript;
struct Album;
struct ExportSource;
struct SavedView;
struct Study;

/// Opens lessons' scenes in a window that nobody sees, and records what it shows in an album.
class Studio : public QObject {
public:
    struct Take {
        const Study& study;
        const std::vector<std::string>& extras;
        bool withMotion = false;
        std::vector<PartId> targets{}; ///< see photograph.h
    };

    /// `source` is of a window that has not been shown. `pulse` is called all along with the
    /// steps counted so far, and may throw Cancelled.
    Studio(const ExportSource& source, std::function<void(int steps)> pulse);

    /// Returns the scene's index. It runs the event loop, and throws InputError.
    int record(const Take& take, Album& album);
    void countStep() { m_pulse(++m_steps); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const Take& take);
    void waitUntilSettled();
    void finishGlides() const;
    void transcribe(Transcript& transcript) const;
    void addWalk(Transcript& transcript) const;
    /// Only a sharp one can be clicked. The others are a film's.
    QJsonValue frame(double ratio, bool dropsRows = false);

    // Each gives an empty object for a scene that does not move in that way.
    QJsonObject filmPlayer(const SavedView& view);
    QJsonObject filmWalk();
    QJsonObject filmSpin(const SavedView& view);
    QJsonObject filmGlides();

    const ExportSource& m_source;
    std::function<void(int steps)> m_pulse;
    int m_steps = 0;
    JobKey* m_jobKey;
    QTimer m_wakeUp;
    std::optional<QString> m_fault;

    // Of the scene that is being recorded.
    Album* m_album = nullptr;
    std::vector<PartId> m_targets;
    std::map<const QWidget*, QJsonObject> m_charts; ///< slow to draw, and they do not move
    std::map<const QWidget*, QImage> m_firstFrames;
    std::map<const QWidget*, std::vector<int>> m_rows;
};

} // namespace toroscope
