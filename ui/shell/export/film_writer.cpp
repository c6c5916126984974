#include "ui/shell/export/film_writer.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/model/qt_text.h"

#include <QDir>
#include <QImage>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace toroscope {
namespace {

/// A film is made in a hidden folder beside its destination, so that one rename puts it in place.
class StagedFilm : public FilmWriter {
public:
    const std::filesystem::path& destination() const override { return m_destination; }

protected:
    explicit StagedFilm(std::filesystem::path destination)
        : m_destination(std::move(destination)), m_target(resolved(m_destination)),
          m_stage(pathText(m_target.parent_path() / ".toroscope-XXXXXX")) {
        if (!m_stage.isValid()) refuse(m_stage.errorString().toStdString());
    }

    const std::filesystem::path& target() const { return m_target; }
    QString staged(const QString& name) const { return m_stage.filePath(name); }
    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError({m_destination.string()}, "cannot be saved: " + cause);
    }
    void publish(const QString& name) const {
        std::error_code error;
        std::filesystem::rename(pathOf(staged(name)), m_target, error);
        if (error) refuse(error.message());
    }

private:
    /// A symbolic link stays a link, and its target is replaced.
    std::filesystem::path resolved(const std::filesystem::path& path) const {
        std::error_code error;
        auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
        if (error) refuse(error.message());
        return target;
    }

    std::filesystem::path m_destination;
    std::filesystem::path m_target;
    QTemporaryDir m_stage;
};

class NumberedPngs : public StagedFilm {
public:
    explicit NumberedPngs(const std::filesystem::path& named)
        : StagedFilm(named.parent_path() / (named.stem().string() + "-frames")) {
        checkReplaceable();
        QDir().mkdir(staged("new"));
    }

    bool isReadyForFrame() override { return true; }

    void add(const QImage& frame) override {
        if (!frame.save(staged(QString("new/frame-%1.png").arg(++m_count, 4, 10, QChar('0')))))
            refuse("a frame could not be written; is the disk full?");
    }

    bool finish() override {
        checkReplaceable();
        const bool replaces = QDir().rename(pathText(target()), staged("old"));
        try {
            publish("new");
        } catch (const InputError&) {
            if (replaces) QDir().rename(staged("old"), pathText(target()));
            throw;
        }
        return true;
    }

private:
    /// Only an earlier export is ours to replace.
    void checkReplaceable() const {
        const QFileInfo old(pathText(target()));
        if (!old.exists()) return;
        if (!old.isDir()) refuse("it is not a folder");
        const QRegularExpression frameName(R"(^frame-\d{4}\.png$)");
        const auto everything =
            QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
        for (const QFileInfo& entry : QDir(old.filePath()).entryInfoList(everything))
            if (!entry.isFile() || !frameName.match(entry.fileName()).hasMatch())
                refuse("it holds " + inQuotes(entry.fileName().toStdString()) +
                       ", which is not a frame");
    }

    int m_count = 0;
};

QStringList encodingOf(ExportFormat format) {
    // A palette for each frame, or ffmpeg would hold the whole film in memory.
    if (format == ExportFormat::Gif)
        return {"-vf",
                "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none",
                "-f", "gif"};
    // What slide programs play: 4:2:0, which needs even sides. Left alone, ffmpeg converts with
    // BT.601 and says nothing, and players assume BT.709. The frames are sRGB.
    const QStringList playable{
        "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,"
               "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
               "format=yuv420p,"
               "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"};
    if (format == ExportFormat::Webm)
        return playable + QStringList{"-crf", "28", "-b:v", "0", "-f", "webm"};
    return playable + QStringList{"-movflags", "+faststart", "-f", "mp4"};
}

class FfmpegVideo : public StagedFilm {
public:
    explicit FfmpegVideo(const ExportRequest& request) : StagedFilm(request.path) {
        const QFileInfo old(pathText(target()));
        if (old.exists() && !old.isFile()) refuse("it is not an ordinary file");
        if (old.exists() && !old.isWritable()) refuse("it is read-only");
        const QStringList input{
            "-loglevel",
            "error",
            "-f",
            "rawvideo",
            "-pixel_format",
            "rgba",
            "-video_size",
            QString("%1x%2").arg(request.width).arg(request.height),
            "-framerate",
            QString::number(request.stretch.value_or(FilmStretch()).framesASecond),
            "-i",
            "pipe:0"};
        // The user's file name never reaches ffmpeg, which could take it for a URL or a pattern.
        m_ffmpeg.setWorkingDirectory(staged({}));
        m_ffmpeg.start(QStandardPaths::findExecutable("ffmpeg"),
                       input + encodingOf(request.format()) + QStringList{kFilm});
        if (!m_ffmpeg.waitForStarted())
            refuse("ffmpeg would not start: " + m_ffmpeg.errorString().toStdString());
    }

    ~FfmpegVideo() override {
        m_ffmpeg.kill();
        m_ffmpeg.waitForFinished();
    }

    bool isReadyForFrame() override {
        if (m_ffmpeg.state() == QProcess::NotRunning) refuseAsFfmpegDid();
        return m_ffmpeg.bytesToWrite() == 0;
    }

    void add(const QImage& frame) override {
        const QImage rgba = frame.convertToFormat(QImage::Format_RGBA8888);
        m_ffmpeg.write(reinterpret_cast<const char*>(rgba.constBits()), rgba.sizeInBytes());
        // Left to the event loop, the window would repaint between one pipeful and the next.
        constexpr int kPatienceMs = 50;
        while (m_ffmpeg.bytesToWrite() > 0 && m_ffmpeg.waitForBytesWritten(kPatienceMs)) {
        }
    }

    bool finish() override {
        m_ffmpeg.closeWriteChannel();
        if (m_ffmpeg.state() != QProcess::NotRunning) return false;
        if (m_ffmpeg.exitStatus() != QProcess::NormalExit || m_ffmpeg.exitCode() != 0)
            refuseAsFfmpegDid();
        publish(kFilm);
        return true;
    }

private:
    static constexpr auto kFilm = "film";

    [[noreturn]] void refuseAsFfmpegDid() {
        const QByteArray said = m_ffmpeg.readAllStandardError().trimmed().split('\n').front();
        refuse("ffmpeg failed" + (said.isEmpty() ? "" : ": " + printable(said.toStdString())));
    }

    QProcess m_ffmpeg;
};

} // namespace

bool hasFfmpeg() {
    return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

std::unique_ptr<FilmWriter> makeFilmWriter(const ExportRequest& request) {
    if (request.format() != ExportFormat::Png && hasFfmpeg())
        return std::make_unique<FfmpegVideo>(request);
    return std::make_unique<NumberedPngs>(request.path);
}

} // namespace toroscope
