#pragma once

#include "ui/shell/export/export_request.h"

#include <memory>

class QImage;

namespace toroscope {

/// Takes the frames of a film. Nothing appears under its name until the film is whole, and
/// destroying the writer before that leaves nothing behind. Everything here throws InputError.
class FilmWriter {
public:
    virtual ~FilmWriter() = default;

    /// A video file, or a folder of numbered PNGs.
    virtual const std::filesystem::path& destination() const = 0;
    virtual bool isReadyForFrame() = 0;
    virtual void add(const QImage& frame) = 0;
    /// Call it after the last frame, until it returns true.
    virtual bool finish() = 0;
};

bool hasFfmpeg();
/// Through ffmpeg for a video, if it is installed. Otherwise "run.mp4" becomes "run-frames/".
std::unique_ptr<FilmWriter> makeFilmWriter(const ExportRequest& request);

} // namespace toroscope
